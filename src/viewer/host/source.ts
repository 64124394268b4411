import { createContext } from 'react';
import type { Source } from '../protocol';

export const SourceContext = createContext<Source>(null as never);
