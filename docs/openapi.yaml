openapi: 3.1.0
info:
  title: Egret
  version: "1"
  description: The HTTP port. http.md and shippers.md have the rules. A route that takes POST also takes PUT.
servers:
  - url: http://127.0.0.1:8766
security: [{basic: []}, {token: []}, {session: []}]

components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    token: {type: http, scheme: bearer, description: "Also as Token, Splunk or ApiKey, and as Basic's password"}
    session: {type: apiKey, in: header, name: Egret-Session, description: "The key of a login, together with its cookie"}
  schemas:
    Session:
      type: object
      properties:
        user: {type: string}
        can_log_out: {type: boolean}
        key: {type: string, description: Only in the answer to a login}
    Query:
      type: object
      required: [name, sql]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string, maxLength: 200}
        sql: {type: string}
        pinned: {type: boolean, default: false}
        display: {type: object}
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string}
        sqlstate: {type: string}
        position: {type: object, properties: {line: {type: integer}, column: {type: integer}}}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Options:
      name: options
      in: query
      description: Those of egret load, without their dashes
      schema: {type: object, additionalProperties: {type: string}}
  responses:
    Session:
      description: Who is logged in
      content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
    Error:
      description: See the table of answers in http.md
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}

x-shared:
  errors: &errors
    "400": {$ref: "#/components/responses/Error"}
    "401": {$ref: "#/components/responses/Error"}
    "403": {$ref: "#/components/responses/Error"}
    "413": {$ref: "#/components/responses/Error"}
    "415": {$ref: "#/components/responses/Error"}
    "429": {$ref: "#/components/responses/Error"}
    "503": {$ref: "#/components/responses/Error"}
  shipper: &shipper
    servers:
      - url: http://127.0.0.1:8766
      - url: http://127.0.0.1:8766/v1/sets/{set}
        variables: {set: {default: main}}
  refusals: &refusals
    "400": {description: "The body is malformed, or some items are refused and the others stored"}
    "401": {description: The login is missing or wrong}
    "403": {description: The set may not be written}
    "413": {description: The body is too large}
    "415": {description: The encoding or the version is not taken}
    "429": {description: Send it again}
    "503": {description: Send it again}
  stored: &stored {"200": {description: Durable}, <<: *refusals}
  storedQuietly: &storedQuietly {"204": {description: Durable}, <<: *refusals}
  probe: &probe
    <<: *shipper
    get: &fixed {summary: A fixed answer for a client's start, security: [], responses: {"200": {description: OK}}}
  health:
    <<: *shipper
    get: {summary: Whether HBase takes writes, security: [], responses: {"200": {description: It does}, "503": {description: It does not}}}
  setUp:
    <<: *probe
    parameters: &rest [{name: rest, in: path, required: true, schema: {type: string}}]
    put: *fixed
  index: &index [{name: index, in: path, required: true, schema: {type: string}}]

paths:
  /v1/sets/{set}/events:
    post:
      summary: Stores a body that is read as a file is
      parameters:
        - {name: set, in: path, required: true, schema: {type: string}}
        - {name: Idempotency-Key, in: header, schema: {type: string}}
        - {$ref: "#/components/parameters/Options"}
      requestBody: {content: {"*/*": {}}}
      responses:
        <<: *errors
        "200":
          description: Every event that is not refused is durable
          content:
            application/json:
              schema:
                type: object
                properties:
                  added: {type: integer}
                  already_stored: {type: integer}
                  refused: {type: integer}
                  timeless: {type: integer}
                  unparsed: {type: integer}
                  reasons: {type: array, items: {type: string}}
  /v1/sql:
    post:
      summary: Runs one statement
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [sql]
              additionalProperties: false
              properties:
                sql: {type: string}
                parameters: {type: array, items: {type: [string, number, boolean, "null"]}}
                zone: {type: string, default: UTC}
                timeout: {type: integer, description: In seconds}
                exact: {type: boolean, description: "A line with _columns, then an array a row, with numbers as strings"}
      responses:
        <<: *errors
        "500": {$ref: "#/components/responses/Error"}
        "200":
          description: The rows, as Accept asks. JSON lines may end in objects with _warning or _error
          headers: {Egret-Warning: {schema: {type: string}}}
          content: {application/x-ndjson: {}, text/csv: {}}
  /v1/tail:
    post:
      summary: Streams a set's events as they arrive
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [set]
              additionalProperties: false
              properties:
                set: {type: string}
                where: {type: string, description: A condition in SQL}
                last: {type: integer, maximum: 10000}
                exact: {type: boolean, description: "Numbers as strings, and each event's identity"}
                zone: {type: string, default: UTC}
      responses:
        <<: *errors
        "404": {$ref: "#/components/responses/Error"}
        "200": {description: An event a line, content: {application/x-ndjson: {}}}
  /v1/session:
    get:
      summary: Says who is logged in
      responses:
        "200": {$ref: "#/components/responses/Session"}
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Logs a browser in, and sets its cookie
      security: []
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [password], properties: {user: {type: string}, password: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
    delete: {summary: Logs it out, security: [], responses: {"204": {description: Done}}}
  /v1/queries:
    get:
      summary: Lists the user's saved queries
      responses:
        <<: *errors
        "200":
          description: In the order in which they were first saved
          content:
            application/json:
              schema: {type: object, properties: {queries: {type: array, items: {$ref: "#/components/schemas/Query"}}}}
  /v1/queries/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    put:
      summary: Saves or replaces a query
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Query"}}}}
      responses:
        "204": {description: Done}
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Deletes it
      responses:
        "204": {description: Done}
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
  /v1/uploads:
    post:
      summary: Begins the upload of a file
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name, size]
              properties:
                name: {type: string, maxLength: 255}
                size: {type: integer, description: In bytes}
                modified: {type: integer, description: In milliseconds since 1970}
      responses:
        <<: *errors
        "201": {description: Begun, content: {application/json: {schema: {type: object, properties: {id: {type: string}}}}}}
  /v1/uploads/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    put:
      summary: Adds a piece
      parameters: [{name: offset, in: query, schema: {type: integer, default: 0}}]
      requestBody: {content: {"*/*": {}}}
      responses:
        "204": {description: Done}
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Discards it
      responses:
        "204": {description: Done}
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
  /v1/uploads/{id}/preview:
    post:
      summary: Shows how the file would be read
      parameters: [{$ref: "#/components/parameters/Id"}, {$ref: "#/components/parameters/Options"}]
      responses:
        "200": {description: Its first ten events, content: {application/json: {}}}
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
  /v1/uploads/{id}/load:
    post:
      summary: Loads the file as egret load does
      parameters:
        - {$ref: "#/components/parameters/Id"}
        - {name: set, in: query, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/Options"}
      responses:
        "401": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
        "200": {description: "Lines of progress, then one with summary or _error", content: {application/x-ndjson: {}}}
  /console/{rest}:
    get:
      summary: A file of the web console
      security: []
      parameters: *rest
      responses: {"200": {description: OK}, "304": {description: Unchanged}, "404": {$ref: "#/components/responses/Error"}}
  /v1/health:
    get:
      summary: Says whether HBase takes writes
      security: []
      responses: {"200": {description: It does}, "503": {$ref: "#/components/responses/Error"}}
  /metrics:
    get:
      summary: The server's counters, in Prometheus's text format
      security: []
      responses: {"200": {description: OK, content: {text/plain: {}}}}

  /_bulk: {<<: *shipper, post: &bulk {summary: Elasticsearch's bulk, responses: *stored}}
  /{index}/_bulk: {<<: *shipper, parameters: *index, post: *bulk}
  /{index}/_doc:
    <<: *shipper
    parameters: *index
    post: {summary: One document, responses: {"201": {description: Durable}, <<: *refusals}}
  /:
    <<: *shipper
    get: {<<: *fixed, summary: "Elasticsearch's version or, with Accept: text/html, the web console"}
  /_license: {$ref: "#/x-shared/probe"}
  /_xpack: {$ref: "#/x-shared/probe"}
  /_cat/health: {$ref: "#/x-shared/health"}
  /_cluster/health: {$ref: "#/x-shared/health"}
  /_nodes/{rest}: {<<: *probe, parameters: *rest}
  /_ilm/{rest}: {$ref: "#/x-shared/setUp"}
  /_index_template/{rest}: {$ref: "#/x-shared/setUp"}
  /_component_template/{rest}: {$ref: "#/x-shared/setUp"}
  /_template/{rest}: {$ref: "#/x-shared/setUp"}
  /_data_stream/{rest}: {$ref: "#/x-shared/setUp"}
  /_ingest/{rest}: {$ref: "#/x-shared/setUp"}

  /loki/api/v1/push: {<<: *shipper, post: {summary: Loki's push, responses: *storedQuietly}}
  /ready: {$ref: "#/x-shared/health"}

  /v1/logs: {<<: *shipper, post: {summary: OTLP's logs, responses: *stored}}
  /v1/metrics: {<<: *shipper, post: {summary: OTLP's metrics, responses: *stored}}

  /services/collector: &hec {<<: *shipper, post: {summary: Splunk's events, responses: *stored}}
  /services/collector/event: *hec
  /services/collector/event/1.0: {<<: *hec, options: *fixed}
  /services/collector/raw: &raw {<<: *shipper, post: {summary: Splunk's raw text, responses: *stored}}
  /services/collector/raw/1.0: *raw
  /services/collector/health: {$ref: "#/x-shared/health"}
  /services/collector/health/1.0: {$ref: "#/x-shared/health"}

  /write: &lines {<<: *shipper, post: {summary: Influx's lines, responses: *storedQuietly}}
  /api/v2/write: *lines
  /query: {<<: *shipper, post: {summary: Only CREATE DATABASE, responses: {"200": {description: OK}, <<: *refusals}}}
  /ping: {<<: *shipper, get: {<<: *fixed, responses: {"204": {description: OK}}}}
  /health: {$ref: "#/x-shared/health"}

  /api/v1/write: {<<: *shipper, post: {summary: Prometheus's remote write 1.0, responses: *storedQuietly}}
  /api/put: {<<: *shipper, post: {summary: OpenTSDB's points, responses: {"200": {description: With details or summary}, <<: *storedQuietly}}}
