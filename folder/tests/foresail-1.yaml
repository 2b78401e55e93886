# Every key of the first format. This file never changes.
namespace: shared
argoVersion: 4.0
context: [./cluster/classes.yaml]
assume: [assume/all.yaml]
skip: [vendor/, "*.draft.yaml"]
silence: [unused-argument]
defaultEnvironment: staging
environments:
  bare:
  production:
    namespace: live
    argoVersion: "3.7.2"
    context: [cluster/production/]
    assume: [assume/production.yaml]
    skip: [/trials, "!keep.draft.yaml"]
    silence: [retyped-value]
  staging:
    context: [cluster/staging.yaml]
