import type { ResourceLinkProps } from '@openshift-console/dynamic-plugin-sdk';
import { transformGroupVersionKindToReference } from '@openshift-console/dynamic-plugin-sdk/lib/utils/k8s/k8s-ref';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom-v5-compat';
import { abbreviate } from './discovery';

/** The console's address of a list, or of one object. */
export function resourcePath(reference: string, name?: string, namespace?: string): string {
  const scope = namespace ? `ns/${encodeURIComponent(namespace)}` : 'cluster';
  return `/k8s/${scope}/${reference}${name ? `/${encodeURIComponent(name)}` : ''}`;
}

export function KindBadge({ kind }: { kind: string }): ReactElement {
  return (
    <>
      <span className="viewer-unseen">{kind}</span>
      <span className="viewer-badge" title={kind} aria-hidden>
        {abbreviate(kind)}
      </span>
    </>
  );
}

/** Stands in for the console's component, which the SDK does not ship. */
export function ResourceLink(props: ResourceLinkProps & { children?: ReactNode }): ReactElement | null {
  const { name, namespace, displayName = name, linkTo = true, hideIcon, inline, className } = props;
  const reference = transformGroupVersionKindToReference(props.groupVersionKind ?? props.kind ?? '');
  if (!reference) return null;
  const test = { 'data-test': props.dataTest ?? displayName, 'data-test-id': displayName };
  return (
    <span className={`viewer-resource ${inline ? 'viewer-resource--inline' : ''} ${className ?? ''}`}>
      {!hideIcon && <KindBadge kind={reference.split('~').at(-1) ?? ''} />}
      {linkTo ? (
        <Link
          to={resourcePath(reference, name, namespace)}
          title={props.title}
          onClick={props.onClick}
          {...test}
        >
          {displayName}
        </Link>
      ) : (
        <span {...test}>{displayName}</span>
      )}
      {props.children}
    </span>
  );
}
