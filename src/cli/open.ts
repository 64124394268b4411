import { UserError } from '../model/user-error';
import type { CliCommand } from './command';

export const command: CliCommand = {
  help: 'pool-progress open',
  run: () => Promise.reject(new UserError('open is not built yet.')),
};
