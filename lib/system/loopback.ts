/** Whether a host name, or an address with or without brackets, can only mean this machine. */
export function isLoopback(hostname: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}
