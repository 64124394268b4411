import { Title } from '@patternfly/react-core';
import { type ReactElement, type ReactNode, useEffect, useMemo } from 'react';
import type { ClusterView } from '../../live/cluster-view';
import { useClusterView } from '../../live/useClusterView';
import { useHostStyles } from '../legacy-styles/useHostStyles';
import { ReplayBar } from '../timeline/ReplayBar';
import { type Section, SectionTabs } from './SectionTabs';
import { StaleBanner } from './StaleBanner';
import { Unreadable } from './Unreadable';
import './shell.css';

interface ClusterPageProps {
  /** Leave it out inside one of the console's tabs, which has a heading already. */
  title?: string;
  /** The section to mark in the plugin's own tabs. Without it they are not shown. */
  section?: Section;
  /** Buttons beside the heading. */
  actions?: (view: ClusterView) => ReactNode;
  /** Drawn in every state, also when the cluster cannot be read. */
  toolbar?: (view: ClusterView | null) => ReactNode;
  children: (view: ClusterView) => ReactNode;
}

function useDocumentTitle(title: string | undefined): void {
  useEffect(() => {
    if (title === undefined) return undefined;
    const before = document.title;
    document.title = title;
    return () => {
      if (document.title === title) document.title = before;
    };
  }, [title]);
}

/** The frame of every page. It draws the content only when there is a view, and says so when that is not fresh. */
export function ClusterPage({
  title,
  section,
  actions,
  toolbar,
  children,
}: ClusterPageProps): ReactElement | null {
  const styled = useHostStyles();
  const state = useClusterView();
  const view = state.status === 'ready' ? state.view : null;
  // Each watch event renders this frame once before the new view exists.
  const content = useMemo(() => view && children(view), [children, view]);
  useDocumentTitle(title);
  if (!styled) return null;
  return (
    <div className="pp-page">
      {(title !== undefined || actions) && (
        <div className="pp-page__header">
          {title !== undefined && (
            <Title headingLevel="h1" className="pp-page__title">
              {title}
            </Title>
          )}
          {view && actions?.(view)}
        </div>
      )}
      {section && <SectionTabs current={section} />}
      <ReplayBar />
      {view?.stale && <StaleBanner {...view.stale} />}
      {toolbar?.(view)}
      {state.status === 'ready' ? content : <Unreadable kind="MachineConfigPool" state={state} />}
    </div>
  );
}
