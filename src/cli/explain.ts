import { advise, summarize } from '../model/build-log/advice';
import { cleanLines } from '../model/build-log/clean';
import { concludeScan, type LogReading } from '../model/build-log/read-log';
import { scanLines, startScan } from '../model/build-log/scan';
import { stageName } from '../model/build-log/stages';
import type { Remedy } from '../model/report';
import { english } from '../model/text/translate';
import { UserError } from '../model/user-error';
import { parseCommandLine, type CliCommand } from './command';
import { readLogText } from './log-input';
import { printable } from './terminal';

async function readLogFile(path: string): Promise<LogReading> {
  const scan = startScan();
  for await (const text of readLogText(path)) scanLines(scan, cleanLines(text));
  return concludeScan(scan);
}

function toText({ cause, stage, step, lines }: LogReading, summary: string, remedy: Remedy[]): string {
  const count = step?.total ? `${step.number} of ${step.total}: ` : '';
  const indented = (texts: string[]): string[] => texts.map((text) => `  ${text}`);
  return [
    [summary],
    [
      cause && `Cause: ${cause}`,
      cause && stage && `Stage: ${stageName(stage, english)}`,
      step && `Step:  ${count}${step.text}`,
    ].filter(Boolean),
    indented(lines),
    remedy.flatMap(({ text, commands }) => [
      `- ${text}`,
      ...indented(commands.map((line) => `  ${line.command}`)),
    ]),
  ]
    .filter((paragraph) => paragraph.length)
    .map((paragraph) => paragraph.join('\n'))
    .join('\n\n');
}

export const command: CliCommand = {
  help: `pool-progress explain FILE|- [--json]
  Says why an image build failed, from the log of its image-build container. "-" reads standard input.
  --json  Prints { cause, stage, step, lines, remedy }. cause is null when nothing failed.`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, { json: { type: 'boolean' } });
    const [path] = positionals;
    if (path === undefined || positionals.length > 1) {
      throw new UserError('explain takes one log file, or "-" for standard input.');
    }
    const reading = await readLogFile(path);
    const { cause, stage, step, lines } = reading;
    const summary = cause ? summarize({ ...reading, cause }, english) : 'Nothing failed: the build finished.';
    const remedy = cause ? advise({ ...reading, cause }, {}, english) : [];
    const answer = {
      cause,
      stage,
      step: step?.text ?? null,
      stepNumber: step?.number || null,
      stepTotal: step?.total || null,
      summary,
      lines,
      remedy,
    };
    console.log(printable(values.json ? JSON.stringify(answer, null, 2) : toText(reading, summary, remedy)));
    return 0;
  },
};
