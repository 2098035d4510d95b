export { ActionPage as default } from "@/components/approvals/action-page";
