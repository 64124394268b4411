import { FormGroup, FormHelperText, HelperText, HelperTextItem } from '@patternfly/react-core';
import type { ReactElement } from 'react';
import type { Problem } from '../../model/os-config/form-rules';

interface ControlProps {
  id: string;
  validated: Problem['severity'] | 'default';
  'aria-describedby': string;
  'data-test': string;
}

interface Props {
  name: string;
  label: string;
  hint: string;
  required?: boolean;
  problem: Problem | undefined;
  children: (control: ControlProps) => ReactElement;
}

export function FormField({ name, label, hint, required, problem, children }: Props): ReactElement {
  const id = `pp-field-${name}`;
  return (
    <FormGroup fieldId={id} label={label} isRequired={required}>
      {children({
        id,
        validated: problem?.severity ?? 'default',
        'aria-describedby': `${id}-help`,
        'data-test': `field-${name}`,
      })}
      <FormHelperText>
        <HelperText id={`${id}-help`} isLiveRegion>
          {problem && <HelperTextItem variant={problem.severity}>{problem.text}</HelperTextItem>}
          <HelperTextItem>{hint}</HelperTextItem>
        </HelperText>
      </FormHelperText>
    </FormGroup>
  );
}
