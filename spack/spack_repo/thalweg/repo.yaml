repo:
  namespace: thalweg
  api: v2.2
