import js from '@eslint/js'
import { defineConfig, globalIgnores } from 'eslint/config'
import next from 'eslint-config-next/core-web-vitals'
import typescript from 'typescript-eslint'
import { noCycles } from './scripts/dev/build/no-cycles.js'

/** The folders of lib, each of which may import only those after it. */
const layers = [
  'example',
  'results',
  'reports',
  'analysis',
  'ratings',
  'pay',
  'adjudication',
  'annotation',
  'studies',
  'batches',
  'corpora',
  'projects',
  'operations',
  'db',
]

/** @param {string[]} folders */
const inLib = (folders) => folders.map((folder) => `./lib/${folder}`)

const zones = [
  { target: './core', from: ['./inference', './lib', './app', './scripts'] },
  { target: './inference', from: ['./lib', './app', './scripts'] },
  { target: './lib', from: ['./app', './scripts'] },
  { target: './app', from: './scripts' },
  { target: './scripts', from: './app' },
  ...layers.slice(1).map((layer, index) => ({ target: `./lib/${layer}`, from: inLib(layers.slice(0, index + 1)) })),
  { target: inLib(['stats', 'formats']), from: inLib(layers) },
  { target: './app', from: './inference/onnx', message: 'The web server must not load native code.' },
]

const packages = {
  prisma: { regex: '^@prisma/|^pg$|^pg-boss$|/db/client$', message: 'Only lib touches the database.' },
  next: { regex: '^(next|next-auth|react|react-dom)(/|$)', message: 'Only app touches Next.js and React.' },
  onnx: { regex: '^onnxruntime', message: 'Only inference/onnx touches ONNX Runtime.' },
}

/**
 * @param {string[]} files
 * @param {object[]} patterns
 */
const forbid = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } })

const testCode = ['**/*.test.ts', '**/testing/**', 'scripts/dev/**', 'cypress/**']

export default defineConfig(
  globalIgnores(['.next*', 'dist', '.parapanel', '**/.venv', 'lib/db/generated', 'next-env.d.ts']),
  js.configs.recommended,
  next,
  typescript.configs.recommended,
  {
    plugins: { parapanel: { rules: { 'no-cycles': noCycles } } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      // The type checker finds undefined names, in JavaScript too.
      'no-undef': 'off',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
      'parapanel/no-cycles': 'error',
      'import/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
    },
  },
  {
    files: ['{app,core,lib,inference,scripts}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/no-floating-promises': 'error', '@typescript-eslint/await-thenable': 'error' },
  },
  forbid(['app/**'], [packages.prisma, packages.onnx]),
  forbid(['lib/**'], [packages.next, packages.onnx]),
  forbid(['{core,inference}/**'], [packages.prisma, packages.next, packages.onnx]),
  forbid(['inference/onnx/**'], [packages.prisma, packages.next]),
  forbid(['scripts/**'], [packages.next, packages.onnx]),
  {
    files: ['{core,lib,inference,scripts,cypress}/**', 'app/api/**'],
    rules: { 'react-hooks/rules-of-hooks': 'off', '@next/next/no-assign-module-variable': 'off' },
  },
  { files: testCode, rules: { 'import/no-restricted-paths': 'off', 'no-restricted-imports': 'off' } },
)
