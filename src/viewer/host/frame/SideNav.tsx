import type { ReactElement } from 'react';
import { NavLink } from 'react-router-dom-v5-compat';
import { MCO_GROUP } from '../../../model/api/keys';
import { useExtensions } from '../plugin/extensions';
import { labelOf } from '../plugin/i18n';
import { resourcePath } from '../pages/ResourceLink';

/** The console's sections, by its ids, with those of its pages that the viewer has. */
const SECTIONS = [
  { id: 'home', name: 'Home', items: [{ name: 'Overview', href: '/dashboards' }] },
  {
    id: 'compute',
    name: 'Compute',
    items: [
      { name: 'Nodes', href: resourcePath('core~v1~Node') },
      { name: 'MachineConfigPools', href: resourcePath(`${MCO_GROUP}~v1~MachineConfigPool`) },
    ],
  },
  {
    id: 'administration',
    name: 'Administration',
    items: [{ name: 'Cluster Settings', href: '/settings/cluster' }],
  },
];

export function SideNav({ onNavigate }: { onNavigate(): void }): ReactElement {
  const added = useExtensions('console.navigation/href');
  return (
    <nav className="viewer-nav" aria-label="Viewer">
      {SECTIONS.map(({ id, name, items }) => (
        <div key={id}>
          <p id={`viewer-nav-${id}`}>{name}</p>
          <ul aria-labelledby={`viewer-nav-${id}`}>
            {[...items, ...added.filter(({ section }) => section === id)].map((item) => (
              <li key={item.href}>
                <NavLink to={item.href} onClick={onNavigate}>
                  {labelOf(item.name)}
                </NavLink>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}
