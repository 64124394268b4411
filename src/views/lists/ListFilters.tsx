import { FormSelect, FormSelectOption, TextInput } from '@patternfly/react-core';
import { memo, type ReactElement, useEffect, useRef, useState } from 'react';
import { useTranslate } from '../../live/useTranslate';
import { useListParams } from '../shell/useListParams';

export const NameFilter = memo(function NameFilter(): ReactElement {
  const t = useTranslate();
  const [get, set] = useListParams();
  const inUrl = get('name');
  // The newer router updates the URL a moment late, which would move the caret.
  const [typed, setTyped] = useState(inUrl);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(inUrl);
  }, [inUrl]);
  return (
    <div className="pp-list__filter">
      <TextInput
        ref={input}
        type="search"
        aria-label={t('Filter by name')}
        placeholder={t('Filter by name')}
        value={typed}
        onChange={(_, name) => {
          setTyped(name);
          set({ name });
        }}
      />
    </div>
  );
});

interface ChoiceFilterProps {
  param: string;
  label: string;
  /** The first has the empty value, and lets everything through. */
  choices: readonly { value: string; label: string }[];
}

export function ChoiceFilter({ param, label, choices }: ChoiceFilterProps): ReactElement {
  const [get, set] = useListParams();
  return (
    <div className="pp-list__filter">
      <FormSelect aria-label={label} value={get(param)} onChange={(_, value) => set({ [param]: value })}>
        {choices.map((choice) => (
          <FormSelectOption key={choice.value} {...choice} />
        ))}
      </FormSelect>
    </div>
  );
}
