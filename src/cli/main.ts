#!/usr/bin/env node
import { UserError } from '../model/user-error';
import type { CliCommand } from './command';
import { printable } from './terminal';

const COMMANDS: Record<string, () => Promise<{ command: CliCommand }>> = {
  demo: () => import('./demo'),
  open: () => import('./open'),
  report: () => import('./report'),
  explain: () => import('./explain'),
  record: () => import('./record'),
};

async function usage(): Promise<string> {
  const modules = await Promise.all(Object.values(COMMANDS).map((load) => load()));
  return [
    ...modules.map(({ command }) => command.help),
    'Exit codes: 0 answered; 1 not finished, under --check or --wait; 2 bad usage or input.',
  ].join('\n\n');
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === '--version') {
    console.log((await import('../../package.json')).version);
    return 0;
  }
  if (name === '--help' || name === '-h' || name === 'help') {
    console.log(await usage());
    return 0;
  }
  const load = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!load) {
    throw new UserError(`${name ? `unknown command "${name}"` : 'name a command'}.\n\n${await usage()}`);
  }
  const { command } = await load();
  if (args.includes('--help') || args.includes('-h')) {
    console.log(command.help);
    return 0;
  }
  return command.run(args);
}

// `pool-progress report | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: unknown) => {
    console.error(error instanceof UserError ? `pool-progress: ${printable(error.message)}` : error);
    // Never 1: scripts read that as "not finished yet".
    process.exit(2);
  },
);
