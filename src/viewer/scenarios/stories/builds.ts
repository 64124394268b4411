import { installing } from '../simulator/containerfile';
import { story } from './story';

export const buildStories = [
  story({
    name: 'entitlement-missing',
    title: 'A build that lacks an entitlement',
    about:
      'The Containerfile installs from RHEL repositories, which this cluster may not use. Take that line out to mend it.',
    tell(sim) {
      sim.world.builder.entitled = false;
      sim.addOSConfig('worker', installing('tcpdump')).run();
    },
  }),
];
