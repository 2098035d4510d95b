// npm passes on the Ctrl-C that the terminal has already sent to us, so one press can arrive twice.
const SAME_PRESS_MS = 1000;

/** Resolves at Ctrl-C or SIGTERM. A second one ends the process at once, which loses nothing either. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;
    const heard = () => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > SAME_PRESS_MS) process.exit(130);
      resolve();
    };
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, heard);
  });
}
