import type { ButtonHTMLAttributes, ComponentType, ReactElement } from 'react';
import { useClassPrefix } from '../console-variant';

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  label: string;
  icon: ComponentType;
}

export function IconButton({ label, icon: Icon, ...rest }: Props): ReactElement {
  const className = `${useClassPrefix()}-c-button pf-m-plain viewer-icon-button`;
  return (
    <button type="button" className={className} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}
