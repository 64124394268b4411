/** The files that `report` writes beside its answer. Their code loads only when one is asked for. */
import type { Dossier, Subject } from '../history/evidence/dossier';
import { finish } from '../history/finish';
import type { ClusterChoice } from '../model/text/cluster-options';
import { english } from '../model/text/translate';
import { UserError } from '../model/basics/user-error';
import type { RecordedHistory } from '../saved/recording-report';
import type { Judge } from '../watch/until-done';
import { choiceOf } from './cluster-choice';
import { checkOutputFile, writeOutputFile } from './output-files';
import { note } from './terminal';

export const EXPORT_OPTIONS = {
  junit: { type: 'string' },
  markdown: { type: 'string' },
  html: { type: 'string' },
  csv: { type: 'string' },
  'replace-hosts': { type: 'boolean' },
  'include-commands': { type: 'boolean' },
} as const;

export const EXPORT_HELP = `  --junit FILE      Also write the update's checks and durations as JUnit XML
  --markdown FILE, --html FILE
                    Also write the evidence for a bug
  --csv FILE        Also write the durations for a spreadsheet
  --replace-hosts   Replace node names, host names and IP addresses in those files
  --include-commands
                    Keep a build's commands and kernel arguments' values in those files`;

export const COMMANDS_INCLUDED =
  'Commands are included, and a credential in one may get past the masking: read the file before you share it.';

const RENDERERS = {
  junit: async ({ results }) => (await import('../history/evidence/junit')).junitOf(results),
  markdown: async (dossier) => (await import('../history/evidence/markdown')).toMarkdown(dossier, english),
  html: async (dossier) => (await import('../history/evidence/html')).toHtml(dossier, english),
  csv: async ({ results }) => (await import('../history/evidence/csv')).toCsv(results.durations),
} satisfies Record<string, (dossier: Dossier) => Promise<string>>;

type Format = keyof typeof RENDERERS;
export type Flags = Partial<Record<Format, string>> & {
  'replace-hosts'?: boolean;
  'include-commands'?: boolean;
};

const filesOf = (flags: Flags): [Format, string][] =>
  (Object.keys(RENDERERS) as Format[]).flatMap((format) => {
    const path = flags[format];
    return path === undefined ? [] : [[format, path]];
  });

export const asksForExports = (flags: Flags): boolean => filesOf(flags).length > 0;

/** Refuses what would go wrong only after a long read or wait. */
export function checkExports(flags: Flags, inputs: readonly string[]): void {
  const files = filesOf(flags);
  const stray = (['replace-hosts', 'include-commands'] as const).find((name) => flags[name]);
  if (stray && !files.length) throw new UserError(`--${stray} is for --junit, --markdown, --html or --csv.`);
  const taken = [...inputs];
  for (const [format, path] of files) {
    checkOutputFile(format, path, taken);
    taken.push(path);
  }
}

/** Only a recording or a wait has a `history`. `judge` turns the assessment into the one that was asked for. */
export async function writeExports(
  flags: Flags & ClusterChoice,
  { assessment, history }: Pick<Subject, 'assessment'> & { history?: RecordedHistory },
  judge: Judge,
): Promise<void> {
  const files = filesOf(flags);
  if (!files.length) return;
  const { gatherEvidence } = await import('../history/evidence/gather');
  const options = {
    replaceHosts: flags['replace-hosts'],
    includeCommands: flags['include-commands'],
    choice: choiceOf(flags),
    recording: flags.markdown || flags.html ? history?.bytes : undefined,
    judge,
  };
  const dossier = finish(gatherEvidence({ assessment, ...history }, options, english));
  for (const [format, path] of files) await writeOutputFile(format, path, await RENDERERS[format](dossier));
  if (flags['include-commands']) note(COMMANDS_INCLUDED);
}
