# The console never unloads a plugin's CSS, so ours may style only our own classes.
extends: stylelint-config-standard
rules:
  selector-class-pattern: '^pp-[a-z0-9]+(-[a-z0-9]+)*(__[a-z0-9]+(-[a-z0-9]+)*)?(--[a-z0-9]+(-[a-z0-9]+)*)?$'
  selector-max-type: [0, { ignore: [child, descendant] }]
  custom-property-pattern: '^(pp-|pf-)'
  color-no-hex: true
  color-named: never
  function-disallowed-list: [rgb, rgba, hsl, hsla]
overrides:
  # The viewer's frame owns its whole page.
  - files: ['src/viewer/**/*.css']
    rules:
      selector-max-type: null
      selector-class-pattern: null
