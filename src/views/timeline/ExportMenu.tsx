import { Divider, Dropdown, DropdownItem, DropdownList, MenuToggle } from '@patternfly/react-core';
import { type MutableRefObject, type ReactElement, useEffect, useRef, useState } from 'react';
import type { ClusterView } from '../../feed/cluster-view';
import { toCsv } from '../../history/evidence/csv';
import type { Dossier } from '../../history/evidence/dossier';
import { toHtml } from '../../history/evidence/html';
import { junitOf } from '../../history/evidence/junit';
import { toMarkdown } from '../../history/evidence/markdown';
import { drawnTimeline, shownTimeline, useTimelineState } from '../../live/timeline/store';
import { useTranslate } from '../../live/useTranslate';
import { saveFile } from '../save-file';
import { dossierOf, fileName, recordingBytes } from './exports';
import type { Attempt } from './useAttempt';
import { useReplaceHosts } from './useReplaceHosts';

export interface ToolsProps {
  latestView: MutableRefObject<ClusterView | null>;
  hasView: boolean;
  attempt: Attempt;
}

type Ending = 'md' | 'html' | 'csv' | 'xml';
/** Hands the text to the user in another way than as a file, and resolves to what to say about that. */
type Deliver = (text: string, saveIt: () => void) => Promise<string>;

export function ExportMenu({
  latestView,
  hasView,
  attempt,
  isDisabled,
}: ToolsProps & { isDisabled: boolean }): ReactElement {
  const t = useTranslate();
  const timeline = useTimelineState(shownTimeline);
  const whole = useTimelineState(drawnTimeline);
  const replay = useTimelineState((state) => state.replay);
  const [isOpen, setOpen] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);
  const [replaceHosts, setReplaceHosts] = useReplaceHosts();
  // Not remembered: a box that came back ticked would let commands into the next export.
  const [includeCommands, setIncludeCommands] = useState(false);
  const options = { replaceHosts, includeCommands };
  const { run, withdrawNote } = attempt;
  // What was copied is no longer what the menu would copy.
  useEffect(withdrawNote, [withdrawNote, replaceHosts, includeCommands, replay, timeline]);

  const save = (): void =>
    run(t('The recording could not be saved'), async () => {
      if (whole)
        saveFile(fileName(whole, 'jsonl.gz'), new Blob([await recordingBytes(replay, whole, options)]));
    });
  const evidence = (ending: Ending, render: (dossier: Dossier) => string, deliver?: Deliver) => (): void =>
    run(t('The evidence could not be made'), async () => {
      const view = latestView.current;
      if (!view || !timeline || !whole) return undefined;
      const listsIncidents = ending === 'md' || ending === 'html';
      const text = render(await dossierOf(view, replay, timeline, whole, { ...options, listsIncidents }, t));
      const saveIt = (): void => saveFile(fileName(timeline, ending), new Blob([text]));
      return deliver ? deliver(text, saveIt) : void saveIt();
    });
  const copy: Deliver = async (markdown, saveIt) => {
    try {
      await navigator.clipboard.writeText(markdown);
      return t('Markdown copied.');
    } catch {
      saveIt();
      return t('The browser refused the clipboard, so the Markdown was saved as a file.');
    }
  };
  const exports: [string, () => void][] = [
    [t('Copy Markdown'), evidence('md', (dossier) => toMarkdown(dossier, t), copy)],
    [t('Save HTML'), evidence('html', (dossier) => toHtml(dossier, t))],
    [t('Save CSV'), evidence('csv', ({ results }) => toCsv(results.durations))],
    [t('Save JUnit'), evidence('xml', ({ results }) => junitOf(results))],
  ];
  const choosing = (work: () => void) => (): void => {
    setOpen(false);
    toggle.current?.focus();
    work();
  };

  return (
    <Dropdown
      className="pp-export-menu"
      isOpen={isOpen}
      onOpenChange={setOpen}
      toggle={{
        toggleRef: toggle,
        toggleNode: (
          <MenuToggle
            ref={toggle}
            variant="secondary"
            isExpanded={isOpen}
            isDisabled={isDisabled}
            onClick={() => setOpen(!isOpen)}
          >
            {t('Export')}
          </MenuToggle>
        ),
      }}
    >
      <DropdownList aria-label={t('Export')}>
        <DropdownItem onClick={choosing(save)}>{t('Save recording')}</DropdownItem>
        {exports.map(([label, work]) => (
          <DropdownItem key={label} isDisabled={!hasView} onClick={choosing(work)}>
            {label}
          </DropdownItem>
        ))}
        <Divider component="li" />
        <DropdownItem
          hasCheckbox
          isSelected={replaceHosts}
          onClick={() => setReplaceHosts(!replaceHosts)}
          description={t('Hosts are found by their form, which can miss something.')}
        >
          {t('Replace host names')}
        </DropdownItem>
        <DropdownItem
          hasCheckbox
          isSelected={includeCommands}
          onClick={() => setIncludeCommands(!includeCommands)}
          description={t(
            'Containerfiles, a build’s commands and kernel arguments’ values. They may hold a password, so read the file before you share it.',
          )}
        >
          {t('Include commands')}
        </DropdownItem>
      </DropdownList>
    </Dropdown>
  );
}
