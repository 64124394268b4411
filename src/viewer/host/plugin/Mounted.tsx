import { Component, type ReactElement, type ReactNode } from 'react';
import { Loading, Notice } from '../pages/Notice';
import { useCode, type CodeRef, type PluginComponent } from './extensions';

/** Keeps the frame standing when the plugin throws. */
export class Boundary extends Component<{ children: ReactNode }, { error: unknown }> {
  state = { error: null };

  static getDerivedStateFromError = (error: unknown): object => ({ error });

  componentDidCatch(error: unknown): void {
    reportError(error);
  }

  render(): ReactNode {
    const { error } = this.state;
    return error ? <Notice title="The plugin failed">{String(error)}</Notice> : this.props.children;
  }
}

interface Props {
  component: CodeRef<PluginComponent>;
  props?: object;
}

function Resolved({ component, props }: Props): ReactElement {
  const Code = useCode(component);
  return Code ? <Code {...props} /> : <Loading />;
}

/** One of the plugin's components. */
export function Mounted(props: Props): ReactElement {
  return (
    <Boundary key={props.component.$codeRef}>
      <Resolved {...props} />
    </Boundary>
  );
}
