import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 8,
  defaultRadius: 'sm',
  respectReducedMotion: true,
  cursorType: 'pointer',
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.3rem' }, h2: { fontSize: '0.95rem' }, h3: { fontSize: '0.85rem' } },
  },
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Paper: { defaultProps: { withBorder: true } },
    Modal: { defaultProps: { transitionProps: { duration: 0 }, closeButtonProps: { 'aria-label': 'Close' } } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'error', 'description'] } },
    Anchor: { defaultProps: { inherit: true } },
  },
});

/** Mantine's dimmed, status and link colours fall short of WCAG AA on these surfaces. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: { '--mark-padding': '#e09b00' },
  light: {
    '--mantine-color-dimmed': '#5c636a',
    '--mantine-color-placeholder': '#6f767d',
    '--mantine-color-error': '#c22727',
    '--mantine-color-yellow-light-color': '#7a4a00',
    '--mantine-color-teal-light-color': '#06664a',
    '--mantine-color-red-light-color': '#a61e1e',
    '--surface-page': '#f4f5f6',
    '--surface-padding': '#ffe8b3',
    '--text-padding': '#7a4a00',
  },
  dark: {
    '--mantine-color-dimmed': '#a3a3a3',
    '--mantine-color-placeholder': '#969696',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-anchor': '#91a7ff',
    '--surface-page': '#1a1a1a',
    '--surface-padding': '#4a3a14',
    '--text-padding': '#ffd479',
  },
});
