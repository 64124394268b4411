import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => child.kill()));

/** Starts a program. `printed` grows while it runs; `ended` adds its exit code. */
export function launch(name: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(name, args, {
    timeout: 600_000,
    ...options,
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const printed = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (printed.stdout += text));
  child.stderr.on('data', (text) => (printed.stderr += text));
  running.add(child);
  const ended = new Promise<typeof printed & { code: number | null }>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ ...printed, code }));
  }).finally(() => running.delete(child));
  return { printed, ended, stop: (signal?: NodeJS.Signals) => (child.kill(signal), ended) };
}

export const run = (name: string, args: string[], options?: SpawnOptions) =>
  launch(name, args, options).ended;

/** Resolves to what it printed, and throws unless it succeeds. */
export async function succeed(name: string, args: string[], options?: SpawnOptions) {
  const { code, stdout, stderr } = await run(name, args, options);
  if (code !== 0) throw new Error(`${name} ${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}
