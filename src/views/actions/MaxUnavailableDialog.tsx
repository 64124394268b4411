import { FormGroup, HelperText, HelperTextItem, TextInput } from '@patternfly/react-core';
import { type ReactElement, useState } from 'react';
import type { ClusterView } from '../../feed/cluster-view';
import { useTranslate } from '../../live/useTranslate';
import type { ActionPlan } from '../../model/actions/draft';
import { planMaxUnavailable } from '../../model/actions/plan-max-unavailable';
import type { ActionSubject } from '../../model/actions/request';
import { ConfirmDialog } from './ConfirmDialog';
import { Consequences } from './Consequences';
import { useWriter } from './useWriter';

interface Props {
  target: ActionSubject;
  initial: string;
  view: ClusterView;
  onClose(): void;
}

export function MaxUnavailableDialog({ target, initial, view, onClose }: Props): ReactElement {
  const t = useTranslate();
  const [edited, setEdited] = useState<string>();
  // Until the user types, it follows the pool: the watch may bring the last write after this opens.
  const typed = edited ?? initial;
  const [sending, setSending] = useState<ActionPlan | null>(null);
  const [failure, setFailure] = useState<string>();
  const { send, phase, blocked } = useWriter({ verb: 'patch', kind: target.kind, name: target.name });
  // Our own write must not show as someone else's change.
  const plan = sending ?? planMaxUnavailable(target, typed, view.assessment, t);
  const { write, refusal } = plan;
  const title = t('Edit maxUnavailable');

  function save(): void {
    if (!write) return;
    setSending(plan);
    setFailure(undefined);
    void send({
      title: `${title}: ${target.name}`,
      done: plan.done,
      prepare: async () => write,
      onSettled(failed) {
        if (!failed) return onClose();
        setFailure(failed.problem);
        setSending(null);
      },
    });
  }

  return (
    <ConfirmDialog
      title={title}
      confirm={{ label: plan.confirm, tone: plan.tone, run: save, isDisabled: !write }}
      phase={phase}
      blocked={blocked}
      failure={failure}
      onClose={onClose}
    >
      <FormGroup label={t('Nodes that may be unavailable at once')} fieldId="pp-max-unavailable">
        <TextInput
          id="pp-max-unavailable"
          data-test="field-maxUnavailable"
          value={typed}
          validated={refusal ? 'error' : 'default'}
          aria-describedby="pp-max-unavailable-help"
          readOnlyVariant={sending ? 'default' : undefined}
          onChange={(_, text) => {
            setEdited(text);
            setFailure(undefined);
          }}
          onKeyDown={({ key }) => key === 'Enter' && save()}
        />
        <HelperText id="pp-max-unavailable-help" isLiveRegion>
          <HelperTextItem variant={refusal ? 'error' : 'default'}>
            {refusal ?? t('A number such as 2, or a percentage such as 10%.')}
          </HelperTextItem>
        </HelperText>
      </FormGroup>
      {!refusal && <Consequences subject={target} plan={plan} stale={!!view.stale && !!write} />}
    </ConfirmDialog>
  );
}
