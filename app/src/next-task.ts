/** Lets keys and frames go first. A timer would be slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => resolve(port1.close()));
    port1.start();
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A port has no origin.
    port2.postMessage(null);
  });
}
