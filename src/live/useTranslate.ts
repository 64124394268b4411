import { useMemo } from 'react';
import { getI18n, useTranslation } from 'react-i18next';
import { englishTemplate, fillSlots, type Translate } from '../model/text/translate';

const NAMESPACE = 'plugin__pool-progress';

/** The console's catalogue supplies the wording; we fill the slots, so cluster text is never read as i18next syntax. */
export function consoleTranslator(): Translate {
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

export function useTranslate(): Translate {
  const { i18n, ready } = useTranslation(NAMESPACE);
  const key = `${i18n.language}:${ready}`;
  return useMemo(() => {
    const translator = translators.get(key) ?? consoleTranslator();
    translators.set(key, translator);
    return translator;
  }, [key]);
}
