import { MINUTE, SECOND } from '../../model/text/time';

/** The Date header counts whole seconds, so readings this far apart must differ. */
export const TICK = 1.2 * SECOND;
const DRIFT = 2 * SECOND;

export interface ClockReading {
  date: number;
  /** On the browser's monotonic clock. */
  askedAt: number;
  answeredAt: number;
}

/** The API server's time, carried forward between readings. The browser's own may be hours off. */
export class ServerClock {
  /** A server whose clock stands still holds one instant, in which nothing can be waited for. */
  standsStill = false;
  private last: ClockReading | null = null;
  private firstOfDate: ClockReading | null = null;
  private told = -Infinity;

  /** True when time went back, which makes all that was remembered void. */
  set(reading: ClockReading): boolean {
    const { last, firstOfDate } = this;
    const wentBack = last !== null && reading.date < last.date - MINUTE;
    if (reading.date === firstOfDate?.date) {
      this.standsStill ||= reading.askedAt - firstOfDate.answeredAt >= TICK;
    } else {
      if (last && Math.abs(reading.date - last.date - (reading.answeredAt - last.answeredAt)) < DRIFT)
        this.standsStill = false;
      this.firstOfDate = reading;
    }
    if (wentBack || this.standsStill) this.told = -Infinity;
    this.last = reading;
    return wentBack;
  }

  /** Null before the first reading. API servers differ by a little, so it never steps back by a little. */
  now(at: number): number | null {
    if (!this.last) return null;
    const { date, answeredAt } = this.last;
    this.told = Math.max(this.told, this.standsStill ? date : Math.round(date + at - answeredAt));
    return this.told;
  }
}
