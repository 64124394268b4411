/** A wait as people see it, on standard error: lines in a log, and in a terminal bars that move. */
import { clearScreenDown, moveCursor } from 'node:readline';
import type { Assessment, PoolProgress } from '../model/assessment/assessment';
import { formatDuration, MINUTE, SECOND } from '../model/text/time';
import { english } from '../model/text/translate';
import { printable } from './terminal';
import type { WaitListener } from '../watch/until-done';

/** A CI job that prints nothing for long is taken for hung. */
const REMINDER = 5 * MINUTE;
const BAR = 20;

export interface Progress extends WaitListener {
  say(text: string): void;
  close(): void;
}

function stopwatch(): () => string {
  const startedAt = performance.now();
  return () => formatDuration(performance.now() - startedAt, english);
}

export function loggedProgress(context?: string): Progress {
  const speaker = context === undefined ? '' : `${context}: `;
  const elapsed = stopwatch();
  const reminder = setInterval(() => say('Still waiting.'), REMINDER);
  function say(text: string): void {
    reminder.refresh();
    console.error(`[${elapsed()}] ${printable(speaker + text)}`);
  }
  return { say, onEvent: ({ text }) => say(text), close: () => clearInterval(reminder) };
}

function barOf({ name, state, updated, total }: PoolProgress, nameWidth: number): string {
  const filled = total === 0 ? BAR : Math.floor((BAR * Math.min(updated, total)) / total);
  return `${name.padEnd(nameWidth)}  ${'█'.repeat(filled).padEnd(BAR, '░')}  ${updated}/${total} ${state}`;
}

/** Findings and notes scroll by as in a log. The bars stay below them, and are gone at the end. */
export function liveProgress(terminal: NodeJS.WriteStream, duration: number): Progress {
  const elapsed = stopwatch();
  const ticker = setInterval(() => draw(), SECOND);
  let assessment: Assessment | undefined;
  let isStale = false;
  let isClosed = false;
  let drawn: string[] = [];

  function lines(): string[] {
    const { pools = [], headline } = assessment ?? {};
    const nameWidth = Math.max(0, ...pools.map(({ name }) => name.length));
    // The cursor cannot go back above the top of the screen.
    const shown = pools.slice(0, Math.max(0, (terminal.rows || 24) - 4));
    return [
      isStale ? 'No fresh data' : (headline?.title ?? 'Reading the cluster'),
      ...shown.map((pool) => barOf(pool, nameWidth)),
      ...(shown.length < pools.length ? [`and ${pools.length - shown.length} more`] : []),
      `Waited ${elapsed()} of at most ${formatDuration(duration, english)}`,
    ];
  }

  function draw(above = ''): void {
    const width = terminal.columns || 80;
    // A window that was narrowed has wrapped what was drawn.
    const height = drawn.reduce((rows, line) => rows + Math.ceil(line.length / width), 0);
    drawn = isClosed ? [] : lines().map((line) => printable(line.replace(/\s/g, ' ')).slice(0, width - 1));
    terminal.cork();
    moveCursor(terminal, 0, -height);
    clearScreenDown(terminal);
    terminal.write(above + drawn.map((line) => `${line}\n`).join(''));
    terminal.uncork();
  }

  const say = (text: string): void => draw(`[${elapsed()}] ${printable(text)}\n`);
  draw();
  return {
    say,
    onEvent({ type, text }, last) {
      assessment = last;
      isStale = type === 'outage';
      if (type !== 'pool' && type !== 'verdict') say(text);
    },
    close() {
      clearInterval(ticker);
      isClosed = true;
      draw();
    },
  };
}
