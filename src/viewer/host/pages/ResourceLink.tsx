import type { K8sModel } from '@openshift-console/dynamic-plugin-sdk';
import { getReferenceForModel } from '@openshift-console/dynamic-plugin-sdk/lib/utils/k8s/k8s-ref';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom-v5-compat';
import { abbreviate } from '../sdk/discovery';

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

export function ResourceLink({
  model,
  name,
  namespace,
}: {
  model: K8sModel;
  name: string;
  namespace?: string;
}): ReactElement {
  return (
    <span className="viewer-resource">
      <KindBadge kind={model.kind} />
      <Link to={resourcePath(getReferenceForModel(model), name, namespace)} data-test={name}>
        {name}
      </Link>
    </span>
  );
}
