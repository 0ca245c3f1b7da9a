# registry/harnesses/hx-review-agent/1.10.0.yaml
id: hx-review-agent
name: Review agent
name_zh: 审查代理
kind: agent_cli
version: 1.10.0
status: active
license: Apache-2.0
autonomy: A3
interface: [messages_api, chat_completions_compatible]
base_runtime:
  product: review-cli
  version: "2.10"
model_slots:
  - role: executor
    compatible_models: &models [large-2, large-3]
  - role: judge
    compatible_models: *models
components:
  skills: [sk-chart-review@1.4.0]
  tools: []
limits:
  max_steps: 40
  temperature: 0
  note: no
sandbox:
  container: true
  allow_internet: false
  filesystem: readonly_inputs
reproduction:
  command: review run --harness hx-review-agent
  adapter_check:
    oracle_pass: true
    checked_on: 2026-01-05
    env_delta: 0.02
capabilities_targeted: [A.1, C.2.3]
maintainer:
  org: Example Lab
  url: https://example.org/lab
