import { UserError } from '../model/user-error';
import type { CliCommand } from './command';

export const command: CliCommand = {
  help: 'pool-progress explain',
  run: () => Promise.reject(new UserError('explain is not built yet.')),
};
