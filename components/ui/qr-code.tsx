import { encode } from "uqr";
import { cx } from "./cx";

type Props = {
  text: string;
  label: string;
  /** Offers it as a file of this name, for print. */
  saveAs?: string;
  className?: string;
};

// Black on white in either theme, since not every camera reads the reverse.
export default function QrCode({ text, label, saveAs, className = "size-56" }: Props) {
  const { data, size } = encode(text, { border: 4 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const box = `0 0 ${size} ${size}`;
  const file = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" shape-rendering="crispEdges"><rect width="${size}" height="${size}" fill="#fff"/><path d="${path}"/></svg>`;
  return (
    <div className="flex flex-col items-center gap-1.5">
      <svg
        role="img"
        aria-label={label}
        viewBox={box}
        shapeRendering="crispEdges"
        className={cx("rounded-xl border bg-[#fff]", className)}
      >
        <path d={path} fill="#000" />
      </svg>
      {saveAs && (
        <a
          href={`data:image/svg+xml,${encodeURIComponent(file)}`}
          download={`${saveAs}.svg`}
          className="link py-1 text-sm"
        >
          Save the QR code
        </a>
      )}
    </div>
  );
}
