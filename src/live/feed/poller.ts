/** Runs a task again and again, one run at a time, and rests while the tab is hidden. */
export class Poller {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private started = false;
  private running = false;
  private again = false;

  /** The task resolves to the wait before its next run. */
  constructor(private readonly task: () => Promise<number>) {}

  start(): void {
    this.started = true;
    window.addEventListener('focus', this.runIfVisible);
    window.addEventListener('online', this.runIfVisible);
    document.addEventListener('visibilitychange', this.runIfVisible);
    this.runNow();
  }

  stop(): void {
    this.started = false;
    clearTimeout(this.timer);
    window.removeEventListener('focus', this.runIfVisible);
    window.removeEventListener('online', this.runIfVisible);
    document.removeEventListener('visibilitychange', this.runIfVisible);
  }

  /** For a run that an event calls for, so also in a hidden tab. */
  runNow(): void {
    this.again = this.started;
    if (this.started && !this.running) void this.run();
  }

  private readonly runIfVisible = (): void => {
    if (!document.hidden) this.runNow();
  };

  private async run(): Promise<void> {
    clearTimeout(this.timer);
    [this.running, this.again] = [true, false];
    const wait = await this.task().finally(() => (this.running = false));
    if (this.again) this.runNow();
    else if (this.started) this.timer = setTimeout(this.runIfVisible, wait);
  }
}
