import { render } from '@testing-library/react';
import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { MemoryRouter } from 'react-router-dom-v5-compat';
import { ALL_KINDS } from '../../model/api/kinds';
import { assess } from '../../model/assess';
import { toCluster } from '../../model/cluster/to-cluster';

void i18next.use(initReactI18next).init({ lng: 'en', resources: {}, keySeparator: false, nsSeparator: '~' });

/** What a page would get for a simulator's present step. */
export const viewOf = ({ snapshot, now, world }, overrides = {}) => ({
  snapshot,
  assessment: assess(toCluster(snapshot), now),
  sources: Object.fromEntries(ALL_KINDS.map((kind) => [kind, { status: 'ready' }])),
  buildApi: world.buildApi,
  stale: null,
  replay: false,
  ...overrides,
});

export const renderView = (element) => render(element, { wrapper: MemoryRouter });
