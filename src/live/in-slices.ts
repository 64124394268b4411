const SLICE = 8;

/** Unlike a timer, a message is not held back in a hidden tab. */
export const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    if (typeof MessageChannel === 'undefined') return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });

/** Runs long work in tasks of its own, a few milliseconds each, so that the page stays responsive. */
export async function inSlices<T>(work: Iterator<unknown, T>): Promise<T> {
  for (;;) {
    await nextTask();
    for (const end = performance.now() + SLICE; performance.now() < end;) {
      const step = work.next();
      if (step.done) return step.value;
    }
  }
}
