# Lets an overlay's `images` also rename the image that the operator gives its ingesters.
images:
  - kind: Deployment
    path: spec/template/spec/containers[]/env[]/value
