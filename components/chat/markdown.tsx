import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { createElement, Fragment, type ReactNode } from "react";

/** A model's words. Only the elements named here can come of them: HTML stays text, and nothing is loaded. */
export default function Markdown({ text }: { text: string }) {
  return <div className="reply">{drawAll(Lexer.lex(text))}</div>;
}

/** Passed as arguments, children need no keys. */
function element(
  tag: string | typeof Fragment,
  children: ReactNode[],
  props: object | null = null,
): ReactNode {
  return createElement(tag, props, ...children);
}

/** The lexer leaves a named character, such as `&amp;`, for a browser to read. Only that name is parsed. */
function decoded(text: string): string {
  return text.replace(
    /&[a-z][a-z\d]{1,31};/gi,
    (name) => new DOMParser().parseFromString(name, "text/html").body.textContent ?? name,
  );
}

function drawAll(tokens: Token[]): ReactNode {
  return element(Fragment, (tokens as MarkedToken[]).map(draw));
}

function draw(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "paragraph":
      return <p>{drawAll(token.tokens)}</p>;
    // The page has its own headings, and a reply must not be able to pass for a part of it.
    case "heading":
      return <p className="font-semibold">{drawAll(token.tokens)}</p>;
    case "strong":
    case "em":
    case "blockquote":
      return element(token.type, [drawAll(token.tokens)]);
    case "list":
      return element(token.ordered ? "ol" : "ul", token.items.map(draw), {
        start: token.ordered ? token.start : null,
      });
    case "list_item":
      return <li>{drawAll(token.tokens)}</li>;
    case "table":
      return drawTable(token);
    case "link":
      return drawLink(token);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "text":
      return token.tokens ? drawAll(token.tokens) : decoded(token.text);
    case "image":
      return decoded(token.text);
    case "escape":
      return token.text;
    case "br":
    case "hr":
      return createElement(token.type);
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

/** A customer's note can steer what a model writes, so an address elsewhere is shown and never linked. */
function drawLink({ href: written, text, raw, tokens }: Tokens.Link): ReactNode {
  const href = decoded(written);
  const isOurs = URL.canParse(href, location.href) && new URL(href, location.href).origin === location.origin;
  if (isOurs) {
    return (
      <a href={href} className="link">
        {drawAll(tokens)}
      </a>
    );
  }
  if (!raw.startsWith("[")) return raw;
  return element(Fragment, [drawAll(tokens), text !== written && ` (${href})`]);
}

function drawTable({ header, rows }: Tokens.Table): ReactNode {
  const drawRow = (cells: Tokens.TableCell[]) =>
    element(
      "tr",
      cells.map((cell) =>
        element(cell.header ? "th" : "td", [drawAll(cell.tokens)], { style: { textAlign: cell.align } }),
      ),
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table
    <div tabIndex={0} className="overflow-x-auto rounded-lg border">
      <table>
        <thead>{drawRow(header)}</thead>
        {element("tbody", rows.map(drawRow))}
      </table>
    </div>
  );
}
