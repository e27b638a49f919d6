# Generated from the Java records by ./fdblens manifests. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: profileanalyzers.fdblens.io
  labels:
    app.kubernetes.io/name: fdblens
  # Deleting the CRD deletes every resource, so no tool may prune it.
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: fdblens.io
  scope: Namespaced
  names:
    kind: ProfileAnalyzer
    plural: profileanalyzers
    singular: profileanalyzer
    shortNames: [fdbpa]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
    - {name: Rate, type: number, jsonPath: .status.sampleRate}
    - {name: Lag, type: integer, jsonPath: .status.lagSeconds, description: In seconds.}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
    schema:
      openAPIV3Schema:
        type: object
        required:
        - spec
        x-kubernetes-validations:
        - message: give spec.clusterFile for a live cluster, or spec.capture for a file
          rule: has(self.spec.clusterFile) || has(self.spec.capture)
        - message: shorten metadata.name to 53 characters, since the Job is named after it
          rule: size(self.metadata.name) <= 53
        properties:
          spec:
            description: What to read, how to label it and where to keep it.
            type: object
            x-kubernetes-validations:
            - message: give clusterFile or capture, not both
              rule: size([has(self.clusterFile), has(self.capture)].filter(given, given)) <= 1
            - message: a capture has no cluster to set sampleRate on; remove sampleRate
              rule: size([has(self.capture), has(self.sampleRate)].filter(given, given)) <= 1
            - message: maxSamplesPerSecond lowers sampleRate, so give sampleRate too
              rule: '!(has(self.maxSamplesPerSecond)) || has(self.sampleRate)'
            - message: captureMutationValues and capture_mutation_values are one setting and disagree; remove one
              rule: '!(has(self.captureMutationValues) && has(self.capture_mutation_values)) || self.captureMutationValues == self.capture_mutation_values'
            properties:
              clusterName:
                description: 'The label on every row. Default: <namespace>/<name>.'
                type: string
                maxLength: 320
                x-kubernetes-validations:
                - message: must be one line of text with no space at either end
                  rule: self.matches(r'^[^\x00-\x20\x7f](?:[^\x00-\x1f\x7f]*[^\x00-\x20\x7f])?$')
              takeOverFrom:
                description: Carries on the history under clusterName although it is another database's. Give that database's id, which the status ClusterNameTaken shows.
                type: string
                maxLength: 64
              clusterFile:
                description: Where the cluster file comes from. Give this or capture.
                type: object
                x-kubernetes-validations:
                - message: give exactly one of connectionString, configMapKeyRef, secretKeyRef and foundationDBClusterRef
                  rule: '[has(self.connectionString), has(self.configMapKeyRef), has(self.secretKeyRef), has(self.foundationDBClusterRef)].exists_one(given, given)'
                properties:
                  connectionString:
                    description: 'The cluster file''s text: description:id@host:port,...'
                    type: string
                    maxLength: 4096
                    x-kubernetes-validations:
                    - message: must be description:id@host:port, with up to 63 more coordinators after commas and :tls after a port that uses TLS; a comment needs a line of its own above it
                      rule: self.matches(r'^(?:\s*#[^\n]*\n){0,16}\s*[A-Za-z0-9_]+:[A-Za-z0-9]+@(?:[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]):(?:[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])(?::tls)?(?:[(]fromHostname[)])?(?:,\s*(?:[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]):(?:[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])(?::tls)?(?:[(]fromHostname[)])?){0,63}\s*$')
                  configMapKeyRef:
                    description: A ConfigMap key that holds the cluster file.
                    type: object
                    required:
                    - name
                    - key
                    properties:
                      name:
                        description: The object's name, in this resource's namespace.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                          rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                      key:
                        description: The key within it.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                          rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                  secretKeyRef:
                    description: A Secret key that holds the cluster file.
                    type: object
                    required:
                    - name
                    - key
                    properties:
                      name:
                        description: The object's name, in this resource's namespace.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                          rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                      key:
                        description: The key within it.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                          rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                  foundationDBClusterRef:
                    description: A FoundationDBCluster, which gives the cluster file and the client versions.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The object's name, in this resource's namespace.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                          rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
              capture:
                description: A capture file to load, in place of a live cluster.
                type: object
                required:
                - claimName
                - path
                properties:
                  claimName:
                    description: The PersistentVolumeClaim that holds the file.
                    type: string
                    maxLength: 253
                    x-kubernetes-validations:
                    - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                      rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                  path:
                    description: The file's path within the volume.
                    type: string
                    maxLength: 512
                    x-kubernetes-validations:
                    - message: must be a path within the volume, with no leading '/' and no '..'
                      rule: self.matches(r'^(?:[.]?[^./][^/]*/)*[.]?[^./][^/]*$')
              sampleRate:
                description: The share of transaction attempts to profile; 0 turns profiling off. Leave it out and the cluster's settings are left alone.
                type: number
                x-kubernetes-validations:
                - message: must be a fraction from 0 to 1, such as 0.01 for 1%
                  rule: self >= 0 && self <= 1
              maxSamplesPerSecond:
                description: A ceiling on sampled attempts a second. While traffic would exceed it, the operator halves the rate as often as needed, and restores it afterwards. Needs sampleRate.
                type: integer
                x-kubernetes-validations:
                - message: must be a whole number from 1 to 1000000
                  rule: self >= 1 && self <= 1000000
              bufferSize:
                description: The size at which FoundationDB trims its profile buffer, as a string such as 100M or a number of bytes. It is set along with sampleRate.
                default: 100M
                x-kubernetes-int-or-string: true
                type: string
                format: int-or-string
                maxLength: 24
                x-kubernetes-validations:
                - message: must be a size from 100k to 100G, such as 100M, 100Mi, 100MB or 100MiB
                  rule: string(self).matches(r'^([0-9]{1,13}(?:[.][0-9]{1,3})?)(k|[KMGT]i?)?B?$') && !quantity(string(self).replace('B', '').replace('K', 'k').replace('ki', 'Ki')).isLessThan(quantity('100k')) && !quantity(string(self).replace('B', '').replace('K', 'k').replace('ki', 'Ki')).isGreaterThan(quantity('100G'))
              captureMutationValues:
                description: 'Whether to store the values that transactions write. Default: false.'
                type: boolean
              capture_mutation_values:
                description: Another spelling of captureMutationValues.
                type: boolean
              prefixes:
                description: The parts of the key space to label; the longest match wins. Each is a key as fdbcli writes it, or an object with one of text, bytes, tuple and directory, and perhaps a name.
                type: array
                maxItems: 1000
                items:
                  properties:
                    name:
                      description: 'The label to show. Default: the prefix itself.'
                      type: string
                      maxLength: 253
                      pattern: ^[^\x00-\x1f]+$
                    text:
                      description: Literal UTF-8 text, in which a backslash is a backslash.
                      type: string
                      maxLength: 512
                      pattern: '[\s\S]'
                    bytes:
                      description: Bytes as fdbcli writes them, such as '\x15\x18'. Use single quotes.
                      type: string
                      maxLength: 512
                      pattern: ^(?:(?:\\\\|\\x[0-9a-fA-F]{2}|[^\\\x80-\xff])+|[^\\\x00-\x1f\x7f-\xff](?:\\\\|\\x[0-9a-fA-F]{2}|[^\\\x00-\x1f\x7f-\x9f])*)$
                    tuple:
                      description: 'The first elements of a tuple: strings and integers.'
                      type: array
                      maxItems: 64
                      items:
                        x-kubernetes-int-or-string: true
                      minItems: 1
                    directory:
                      description: A path in the directory layer, such as shop/orders.
                      type: string
                      maxLength: 512
                      pattern: ^/?[^/]+(?:/[^/]+)*/?$
                    mask:
                      description: Stores the ids in the keys under it as keyed hashes, and leaves out the values written to them.
                      type: boolean
                  x-kubernetes-preserve-unknown-fields: true
                  maxLength: 512
                  pattern: ^(?:(?:\\\\|\\x[0-9a-fA-F]{2}|[^\\\x80-\xff])+|[^\\\x00-\x1f\x7f-\xff](?:\\\\|\\x[0-9a-fA-F]{2}|[^\\\x00-\x1f\x7f-\x9f])*)$
                  anyOf:
                  - maxProperties: 1
                  - maxProperties: 2
                    required:
                    - name
                  - maxProperties: 2
                    required:
                    - mask
                  - maxProperties: 3
                    required:
                    - name
                    - mask
                  oneOf:
                  - maxLength: 0
                    required:
                    - text
                  - maxLength: 0
                    required:
                    - bytes
                  - maxLength: 0
                    required:
                    - tuple
                  - maxLength: 0
                    required:
                    - directory
                  - maxProperties: 0
                    required:
                    - text
              patterns:
                description: Templates for keys, with named ids. The first that matches a key gives it its pattern and decodes it; other keys' patterns are learned.
                type: array
                maxItems: 200
                items:
                  type: object
                  x-kubernetes-validations:
                  - message: give exactly one of key and tuple
                    rule: '[has(self.key), has(self.tuple) && size(self.tuple) > 0].exists_one(given, given)'
                  properties:
                    name:
                      description: 'What to call these keys. Default: the template itself.'
                      type: string
                      maxLength: 253
                      x-kubernetes-validations:
                      - message: must be one line of text
                        rule: self.matches(r'^[^\x00-\x1f]+$')
                    key:
                      description: A text or binary key as fdbcli writes it, with {name} or {name:type} for each id, such as 'A{inode:u64le}I'. Use single quotes.
                      type: string
                      maxLength: 512
                      x-kubernetes-validations:
                      - message: must be a key as fdbcli writes it, in single quotes, with \xNN for a byte and {name} or {name:type} for an id; the types are text, rest, element, uuid, u8, u16be to u64be, u16le to u64le and bytes1 to bytes99
                        rule: self.matches(r'^(?:[^\\{}\x00-\x1f\x7f-\xff]|\\\\|\\x[0-9a-fA-F]{2}|\{[A-Za-z_][A-Za-z0-9_]*(?::(?:text|rest|element|uuid|u8|u(?:16|32|64)[bl]e|bytes[1-9][0-9]?))?\})+$')
                    tuple:
                      description: 'The elements of a tuple: strings, integers, and ''{name}'' for an id.'
                      type: array
                      maxItems: 64
                      items:
                        x-kubernetes-int-or-string: true
                    directory:
                      description: 'The directory that the keys are in, such as shop/orders or tenants/{customer}/orders. Default: the template starts at the first byte of the key.'
                      type: string
                      maxLength: 512
                      x-kubernetes-validations:
                      - message: must be a path such as shop/orders
                        rule: self.matches(r'^/?[^/]+(?:/[^/]+)*/?$')
              clickhouse:
                description: Where the history is kept.
                default: {}
                type: object
                properties:
                  url:
                    description: ClickHouse's HTTP interface, such as http://clickhouse.analytics:8123. Leave it out to use the ClickHouse that the operator was installed with.
                    type: string
                    maxLength: 512
                    x-kubernetes-validations:
                    - message: must be ClickHouse's HTTP interface, such as http://host:8123 or https://host:8443, with a port up to 65535 and no login or query in it; put the login in credentialsSecretRef
                      rule: self.matches(r'^(https?://(?:[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]))(:(?:[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?(?:/[A-Za-z0-9_./~%-]*)?$')
                  database:
                    description: 'The database, which is created if it is missing. Default: the operator''s, or fdb_profiles.'
                    type: string
                    maxLength: 128
                    x-kubernetes-validations:
                    - message: must be letters, digits, '_' and '-', and not start with '-'
                      rule: self.matches(r'^[A-Za-z0-9_][A-Za-z0-9_-]*$')
                  credentialsSecretRef:
                    description: The Secret that holds the login. Without it, the user is default, with no password.
                    type: object
                    required:
                    - name
                    properties:
                      name:
                        description: The Secret's name, in this resource's namespace.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                          rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                      usernameKey:
                        description: The key that holds the user name.
                        default: username
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                          rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                      passwordKey:
                        description: The key that holds the password.
                        default: password
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                          rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                  ca:
                    description: The PEM certificates to trust for an https URL, in place of the public authorities.
                    type: object
                    x-kubernetes-validations:
                    - message: give exactly one of configMapKeyRef and secretKeyRef
                      rule: '[has(self.configMapKeyRef), has(self.secretKeyRef)].exists_one(given, given)'
                    properties:
                      configMapKeyRef:
                        description: A ConfigMap key that holds the certificates.
                        type: object
                        required:
                        - name
                        - key
                        properties:
                          name:
                            description: The object's name, in this resource's namespace.
                            type: string
                            maxLength: 253
                            x-kubernetes-validations:
                            - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                              rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                          key:
                            description: The key within it.
                            type: string
                            maxLength: 253
                            x-kubernetes-validations:
                            - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                              rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                      secretKeyRef:
                        description: A Secret key that holds the certificates.
                        type: object
                        required:
                        - name
                        - key
                        properties:
                          name:
                            description: The object's name, in this resource's namespace.
                            type: string
                            maxLength: 253
                            x-kubernetes-validations:
                            - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                              rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                          key:
                            description: The key within it.
                            type: string
                            maxLength: 253
                            x-kubernetes-validations:
                            - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                              rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                  topology:
                    description: For a sharded or replicated ClickHouse. Leave it out for one server.
                    type: object
                    required:
                    - cluster
                    x-kubernetes-validations:
                    - message: list the URL of every ClickHouse node under nodes
                      rule: has(self.nodes) && size(self.nodes) > 0
                    properties:
                      cluster:
                        description: The cluster's name in ClickHouse's remote_servers.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: must be letters, digits, '_' and '-'
                          rule: self.matches(r'^[A-Za-z0-9_-]+$')
                      replicated:
                        description: Whether tables use the Replicated engines.
                        default: false
                        type: boolean
                      nodes:
                        description: The HTTP URL of every node. The schema is applied to each.
                        type: array
                        maxItems: 64
                        items:
                          type: string
                          maxLength: 512
                          x-kubernetes-validations:
                          - message: must be ClickHouse's HTTP interface, such as http://host:8123 or https://host:8443, with a port up to 65535 and no login or query in it; put the login in credentialsSecretRef
                            rule: self.matches(r'^(https?://(?:[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]))(:(?:[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?(?:/[A-Za-z0-9_./~%-]*)?$')
              retention:
                description: How many days rows are kept, counted from their ingestion.
                default: {}
                type: object
                properties:
                  operations:
                    description: Days to keep operations and transactions.
                    default: 30
                    type: integer
                    x-kubernetes-validations:
                    - message: must be a number of days from 1 to 3650
                      rule: self >= 1 && self <= 3650
                  mutations:
                    description: Days to keep mutations and conflict ranges.
                    default: 7
                    type: integer
                    x-kubernetes-validations:
                    - message: must be a number of days from 1 to 3650
                      rule: self >= 1 && self <= 3650
                  rollups:
                    description: Days to keep rollups.
                    default: 90
                    type: integer
                    x-kubernetes-validations:
                    - message: must be a number of days from 1 to 3650
                      rule: self >= 1 && self <= 3650
              readBudget:
                description: The most that the ingester reads from FoundationDB in 2 seconds, as a string such as 32M or a number of bytes.
                default: 32M
                x-kubernetes-int-or-string: true
                type: string
                format: int-or-string
                maxLength: 24
                x-kubernetes-validations:
                - message: must be a size from 100k to 1G, such as 32M, 32Mi, 32MB or 32MiB
                  rule: string(self).matches(r'^([0-9]{1,13}(?:[.][0-9]{1,3})?)(k|[KMGT]i?)?B?$') && !quantity(string(self).replace('B', '').replace('K', 'k').replace('ki', 'Ki')).isLessThan(quantity('100k')) && !quantity(string(self).replace('B', '').replace('K', 'k').replace('ki', 'Ki')).isGreaterThan(quantity('1G'))
              foundationDB:
                description: Client libraries and TLS.
                default: {}
                type: object
                properties:
                  versions:
                    description: The releases to load client libraries for, beside 7.3, which is always loaded. Name both during an upgrade, and '7.3.78' for the build without AVX. A foundationDBClusterRef adds its own.
                    type: array
                    maxItems: 4
                    items:
                      type: string
                      maxLength: 32
                      x-kubernetes-validations:
                      - message: must be a full release in quotes, such as '7.4.5'
                        rule: self.matches(r'^[0-9]{1,2}[.][0-9]{1,2}[.][0-9]{1,4}(?:-[a-z0-9]+)?$')
                  clientImage:
                    description: 'The image repository that the libraries are copied from; its tags are releases. Default: the operator''s setting.'
                    type: string
                    maxLength: 253
                    x-kubernetes-validations:
                    - message: must be an image repository without a tag
                      rule: self.matches(r'^(?:[^\s@]*/)?[^\s@/:]+$')
                  tls:
                    description: The client certificate, for a cluster that uses TLS.
                    type: object
                    required:
                    - secretName
                    properties:
                      secretName:
                        description: A Secret with the keys tls.crt and tls.key, as cert-manager writes it, or cert.pem and key.pem, as FoundationDB's operator documents it.
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                        - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                          rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                      ca:
                        description: 'The certificates to trust. Default: ca.crt or ca.pem in that Secret, or else the trustedCAs of the foundationDBClusterRef.'
                        type: object
                        x-kubernetes-validations:
                        - message: give exactly one of configMapKeyRef and secretKeyRef
                          rule: '[has(self.configMapKeyRef), has(self.secretKeyRef)].exists_one(given, given)'
                        properties:
                          configMapKeyRef:
                            description: A ConfigMap key that holds the certificates.
                            type: object
                            required:
                            - name
                            - key
                            properties:
                              name:
                                description: The object's name, in this resource's namespace.
                                type: string
                                maxLength: 253
                                x-kubernetes-validations:
                                - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                                  rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                              key:
                                description: The key within it.
                                type: string
                                maxLength: 253
                                x-kubernetes-validations:
                                - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                                  rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                          secretKeyRef:
                            description: A Secret key that holds the certificates.
                            type: object
                            required:
                            - name
                            - key
                            properties:
                              name:
                                description: The object's name, in this resource's namespace.
                                type: string
                                maxLength: 253
                                x-kubernetes-validations:
                                - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                                  rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                              key:
                                description: The key within it.
                                type: string
                                maxLength: 253
                                x-kubernetes-validations:
                                - message: 'must be a key: letters, digits, ''-'', ''_'' and ''.'''
                                  rule: self.matches(r'^[-._a-zA-Z0-9]+$')
                      verifyPeers:
                        description: FoundationDB's peer verification rules, as in FDB_TLS_VERIFY_PEERS.
                        type: string
                        maxLength: 1024
              pod:
                description: Settings for the ingester's pod and the profiling Job's.
                default: {}
                type: object
                properties:
                  image:
                    description: Pins the fdblens image, so that upgrading the operator does not restart the ingester.
                    type: string
                    maxLength: 512
                    x-kubernetes-validations:
                    - message: must be an image reference
                      rule: self.matches(r'^\S+$')
                  imagePullPolicy:
                    description: When the fdblens image is pulled, as in a Pod.
                    type: string
                    maxLength: 253
                    x-kubernetes-validations:
                    - message: must be Always, IfNotPresent or Never
                      rule: self.matches(r'^(?:Always|IfNotPresent|Never)$')
                  serviceAccountName:
                    description: The pods' service account, for a mesh or a registry login. No token is mounted.
                    type: string
                    maxLength: 253
                    x-kubernetes-validations:
                    - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                      rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                  imagePullSecrets:
                    description: Secrets to pull the images with.
                    type: array
                    maxItems: 64
                    items:
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          description: The object's name, in this resource's namespace.
                          type: string
                          maxLength: 253
                          x-kubernetes-validations:
                          - message: 'must name an object in the same namespace: lower-case letters, digits, ''-'' and ''.'''
                            rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                  resources:
                    description: 'The container''s requests and limits, as in a Pod. Default: requests of 100m CPU and 512Mi, and a limit of 768Mi.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  labels:
                    description: Labels to add to the pods.
                    type: object
                    additionalProperties:
                      type: string
                  annotations:
                    description: Annotations to add to the pods.
                    type: object
                    additionalProperties:
                      type: string
                  env:
                    description: Environment variables to add, as in a Pod.
                    type: array
                    maxItems: 64
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  nodeSelector:
                    description: A node selector, as in a Pod.
                    type: object
                    additionalProperties:
                      type: string
                  tolerations:
                    description: Tolerations, as in a Pod.
                    type: array
                    maxItems: 64
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  affinity:
                    description: Affinity, as in a Pod.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  priorityClassName:
                    description: The pods' priority class.
                    type: string
                    maxLength: 253
                    x-kubernetes-validations:
                    - message: must name a PriorityClass
                      rule: self.matches(r'^[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?$')
                  securityContext:
                    description: 'Replaces the pods'' security context, as in a Pod. Default: user 4059, not root, the runtime''s seccomp profile.'
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
              suspend:
                description: Stops the operator from changing anything, so that hand edits stand. The ingester keeps running.
                default: false
                type: boolean
              deletionPolicy:
                description: 'What deleting this resource does to profiling that it turned on: TurnOff or Retain. History is always kept.'
                default: TurnOff
                type: string
                maxLength: 253
                x-kubernetes-validations:
                - message: must be TurnOff or Retain
                  rule: self in ['TurnOff', 'Retain']
          status:
            type: object
            properties:
              observedGeneration:
                description: The generation that this status is about, or -1 before the operator has seen the resource.
                default: -1
                type: integer
              conditions:
                description: Ready sums up the others and names the cause when it is false.
                type: array
                maxItems: 64
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - observedGeneration
                  - lastTransitionTime
                  properties:
                    type:
                      description: Ready, Reconciling, Stalled, SchemaReady, IngesterReady, ProfilingConfigured or HistoryComplete.
                      type: string
                      maxLength: 253
                    status:
                      description: True, False or Unknown.
                      type: string
                      maxLength: 253
                    reason:
                      description: The cause, as one word.
                      type: string
                      maxLength: 1024
                    message:
                      description: The cause and the remedy.
                      type: string
                      maxLength: 32768
                    observedGeneration:
                      description: The generation that this condition is about.
                      type: integer
                    lastTransitionTime:
                      description: When the status last flipped.
                      type: string
                      maxLength: 253
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
              sampleRate:
                description: The sample rate in force on the cluster, as the ingester sees it.
                type: number
              loweredRate:
                description: Present while maxSamplesPerSecond keeps the rate below spec.sampleRate.
                type: object
                required:
                - sampleRate
                - attemptsPerSecond
                - since
                properties:
                  sampleRate:
                    description: spec.sampleRate, halved one or more times.
                    type: number
                  attemptsPerSecond:
                    description: The estimated traffic that it was chosen for.
                    type: integer
                  since:
                    description: When it was chosen.
                    type: string
                    maxLength: 253
              lagSeconds:
                description: How far the ingester is behind the buffer's end. Refreshed at most once a minute.
                type: integer
              claim:
                description: The cluster name and the database that this resource holds, and that no other may take.
                type: object
                properties:
                  history:
                    description: A hash of the ClickHouse URL, its database and the cluster name.
                    type: string
                    maxLength: 253
                  connection:
                    description: A hash of the connection string.
                    type: string
                    maxLength: 253
                  description:
                    description: A hash of the connection string's description, which survives a change of coordinators.
                    type: string
                    maxLength: 253
                  databaseId:
                    description: The FoundationDB database that the ingester last saw. Empty if it has no id.
                    type: string
                    maxLength: 253
                  seenThrough:
                    description: The connection through which it saw that database.
                    type: string
                    maxLength: 253
                  stored:
                    description: Whether an ingester has stored that database's profiles under this cluster name.
                    type: boolean
                  unclaimed:
                    description: A database that the ingester saw, and that this resource does not hold.
                    type: object
                    properties:
                      connection:
                        description: A hash of the connection string.
                        type: string
                        maxLength: 253
                      databaseId:
                        description: The database that it led to.
                        type: string
                        maxLength: 253
              lastUpdateTime:
                description: When this status was written.
                type: string
                maxLength: 253
            description: What the operator last observed.
            default:
              observedGeneration: -1
        description: Keeps the transaction profiles of one FoundationDB cluster in ClickHouse.
