import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

function isOurs(href: string): boolean {
  return URL.canParse(href, location.href) && new URL(href, location.href).origin === location.origin;
}

/** A customer's note can steer what a model writes, so an address elsewhere is shown and never linked. */
function Address({ href = "", children }: { href?: string; children?: ReactNode }) {
  if (href && isOurs(href)) {
    return (
      <a href={href} className="link">
        {children}
      </a>
    );
  }
  const speaksForItself =
    !href || (typeof children === "string" && href.replace(/^(mailto:|http:\/\/(?=www\.))/, "") === children);
  return (
    <>
      {children}
      {!speaksForItself && ` (${href})`}
    </>
  );
}

// The page has its own headings, and a reply must not be able to dress up as part of it.
const Heading = ({ children }: { children?: ReactNode }) => <p className="font-semibold">{children}</p>;

const COMPONENTS: Components = {
  a: Address,
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table
    <div tabIndex={0} className="overflow-x-auto rounded-lg border">
      <table>{children}</table>
    </div>
  ),
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
};

/** A model's words. HTML in them stays text, and nothing is loaded for them. */
export default function Markdown({ text }: { text: string }) {
  return (
    <div className="reply">
      {/* "~$40 to ~$50" means "about", not a strike through. */}
      <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
