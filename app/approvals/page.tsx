export { Queue as default } from "@/components/approvals/queue";
