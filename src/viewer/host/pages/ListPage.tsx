import type { K8sModel } from '@openshift-console/dynamic-plugin-sdk';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom-v5-compat';
import { useExtensions } from '../plugin/extensions';
import { Mounted } from '../plugin/Mounted';
import { ResourceLink } from './ResourceLink';
import { Loading, Notice, UnknownKind } from './Notice';
import { isModel, useModel, useObjects } from './useObjects';

function Names({ model, namespace }: { model: K8sModel; namespace?: string }): ReactElement {
  const outcome = useObjects(model, namespace);
  if (!outcome) return <Loading />;
  if ('problem' in outcome) return <Notice title="Not available">{outcome.problem}</Notice>;
  if (outcome.objects.length === 0) return <Notice title={`No ${model.labelPlural}`} />;
  const sorted = outcome.objects.map(({ metadata }) => metadata).sort((a, b) => a.name.localeCompare(b.name));
  return (
    <ul className="viewer-section viewer-rows">
      {sorted.map((each) => (
        <li key={`${each.namespace}/${each.name}`}>
          <ResourceLink model={model} name={each.name} namespace={each.namespace} />
        </li>
      ))}
    </ul>
  );
}

/** The plugin's list page for the kind, or plain names that lead to the details pages. */
export function ListPage(): ReactElement {
  const { reference, ns: namespace } = useParams();
  const model = useModel(reference);
  const pages = useExtensions('console.page/resource/list');
  if (!model) return <UnknownKind reference={reference} />;
  const page = pages.find((each) => isModel(each.model, model));
  if (page) return <Mounted component={page.component} props={{ kind: reference, namespace }} />;
  return (
    <>
      <div className="viewer-section viewer-heading">
        <h1>{model.labelPlural}</h1>
      </div>
      <Names model={model} namespace={namespace} />
    </>
  );
}
