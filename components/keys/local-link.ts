/** Whether a link leads anywhere only on the machine that made it. */
export function isLocalLink(url: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
}
