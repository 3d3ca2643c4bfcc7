import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const featuresApart = (files, outside) => ({
  files: [files],
  ignores: ['src/app/**', 'src/main.tsx'],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ group: ['@/features/*', '@/app/*', outside], message: 'Features meet only in src/app.' }] },
    ],
  },
});

export default defineConfig(
  { ignores: ['dist', 'test-results', 'src/api/schema.d.ts', 'eslint.config.js'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: ['src/**'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['src/**'],
    ignores: ['src/api/action.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "CallExpression[callee.name='useMutation']",
          message: 'Use useAction, which ignores a double click.',
        },
      ],
    },
  },
  featuresApart('src/**', '../*'),
  featuresApart('src/features/*/*/*.{ts,tsx}', '../../*'),
);
