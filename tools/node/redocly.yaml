extends: [recommended-strict]
rules:
  # Every error is one `default` response, and the service runs wherever its operator puts it.
  operation-4xx-response: off
  no-server-example.com: off
  no-invalid-media-type-examples: {severity: error, allowAdditionalProperties: true}
