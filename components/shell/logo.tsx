export function LogoMark({ className = "size-6" }: { className?: string }) {
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={`shrink-0 fill-on-accent ${className}`}>
      <rect width="32" height="32" rx="8" className="fill-accent" />
      <path d="M24 8 7.500 14.500l7.200 2.800z" />
      <path d="m24 8-9.300 9.300 2.800 7.200z" opacity=".65" />
    </svg>
  );
}
