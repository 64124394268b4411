import { isMapping } from '../../model/api/coerce';
import { Refusal } from './http';

export const ACCESS_REVIEWS = '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews';

export const isReadVerb = (verb = ''): boolean => ['get', 'list', 'watch'].includes(verb);

/** The verb, resource and so on that a review asks about. */
export function attributesOf(review: unknown): Partial<Record<string, string>> {
  const asked = isMapping(review) && isMapping(review.spec) && review.spec.resourceAttributes;
  if (!isMapping(asked)) throw new Refusal(400, 'The access review has no spec.resourceAttributes.');
  return Object.fromEntries(Object.entries(asked).map(([key, value]) => [key, String(value)]));
}
