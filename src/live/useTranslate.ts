import { useMemo } from 'react';
import { getI18n, useTranslation } from 'react-i18next';
import { englishTemplate, fillSlots, type Translate } from '../model/text/translate';

const NAMESPACE = 'plugin__pool-progress';

/** The console's catalogue supplies the wording; we fill the slots, so cluster text is never read as i18next syntax. */
function createTranslator(): Translate {
  const lookUp = getI18n().getFixedT(null, NAMESPACE);
  const templates = new Map<string, string>();
  return (text, values) => {
    const key = `${values?.count ?? ''}:${text}`;
    let template = templates.get(key);
    if (template === undefined) {
      const defaultValue = englishTemplate(text, values);
      template = String(lookUp(text, { count: values?.count, defaultValue, skipInterpolation: true }));
      templates.set(key, template);
    }
    return fillSlots(template, values);
  };
}

const translators = new Map<string, Translate>();

/** The same function for as long as the wording is, so that results made with it can be kept. */
export function consoleTranslator(): Translate {
  const i18n = getI18n();
  const key = `${i18n.language}:${i18n.hasResourceBundle('en', NAMESPACE)}:${i18n.hasResourceBundle(i18n.language, NAMESPACE)}`;
  const translator = translators.get(key) ?? createTranslator();
  translators.set(key, translator);
  return translator;
}

export function useTranslate(): Translate {
  // Subscribes to changes of language.
  const { t } = useTranslation(NAMESPACE);
  return useMemo(consoleTranslator, [t]);
}
