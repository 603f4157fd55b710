openapi: 3.1.0
info:
  title: Shinpan
  version: 1.1.0
  summary: A referee for Go.
  description: |
    Checks moves, finds dead stones, counts both ways, and keeps signed rulings and live games.

    A body that starts with `{` is JSON whatever its Content-Type, and one that starts with a field's name and `=`
    is a form. Any other body is a record file (SGF, GIB, NGF or UGF) or a diagram. Unknown fields and parameters
    are errors, and `null` means absent. Replies may gain members.
    Every error is an RFC 9457 problem with a stable `code`.
  license:
    name: MIT
    identifier: MIT
servers:
  - url: http://127.0.0.1:8080
    description: The default of `shinpan serve`.
security:
  - bearer: []
tags:
  - name: Scoring
    description: >-
      Stateless. No key is needed for a direct request to a server on loopback, or with `--open-scoring`.
  - name: Rulings
    description: Signed rulings, their appeals and the log that chains them.
  - name: Games
    description: Stored games, from the first move to the ruling.
  - name: Keys
    description: Who may call.
  - name: Service
    description: Health, metrics and this file.

paths:
  /v1/validate:
    post:
      operationId: validateGame
      tags: [Scoring]
      summary: Check every move of a game
      description: A legal and an illegal game both answer 200.
      security: &keyIsOptional [{}, {bearer: []}]
      parameters: &gameParameters
        - $ref: '#/components/parameters/GameFields'
        - $ref: '#/components/parameters/Format'
      requestBody:
        $ref: '#/components/requestBodies/Game'
      responses:
        '200':
          description: The verdict and the last position reached.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Validation'}
              example:
                legal: true
                violation: null
                position:
                  board: [..XO., O.XO., ..XO., ..XO., ..XO.]
                  to_play: black
                  move_number: 0
                  last_move: null
                  captures: {black: 1, white: 0}
                  forbidden: []
                violations: []
                cycles: []
                rules: &japaneseRules {preset: japanese, scoring: territory, ko: simple, suicide: false,
                  seki_territory: false, handicap_compensation: 'n', pass_stones: false, life_test: pass-for-ko,
                  resumption: opponent, illegal_move_penalty: forfeit, cycle_voids: true, black_wins_ties: false}
                size: [5, 5]
                komi: 0.5
                handicap: 0
                warnings: []
                players:
                  black: {name: null, id: null, rank: null}
                  white: {name: null, id: null, rank: null}
            text/plain: {schema: {type: string}}
            image/svg+xml: {schema: {type: string}}
            application/x-go-sgf: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/score:
    post:
      operationId: scoreGame
      tags: [Scoring]
      summary: Count a game by area and by territory
      description: An illegal game answers 422 `illegal_move` with the `violation`, unless `on_illegal` is `continue`.
      security: *keyIsOptional
      parameters: *gameParameters
      requestBody:
        $ref: '#/components/requestBodies/Game'
      responses:
        '200':
          description: The result, both counts and the evidence for them.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Score'}
              example:
                result: B+6.5
                winner: black
                margin: 6.5
                certain: true
                doubts: []
                counts:
                  area:
                    result: B+4.5
                    winner: black
                    margin: 4.5
                    black: {stones: 5, territory: 10, total: 15}
                    white: {stones: 5, territory: 5, komi: 0.5, handicap_compensation: 0, total: 10.5}
                    half_count: {black: 15, par: 12.75, margin: 2.25}
                  territory:
                    result: B+6.5
                    winner: black
                    margin: 6.5
                    black: {territory: 10, prisoners: 1, dead_stones: 1, pass_stones: 0, total: 12, filled_in: 10}
                    white: {territory: 5, prisoners: 0, dead_stones: 0, pass_stones: 0, komi: 0.5, total: 5.5,
                      filled_in: 3}
                board: [..XO., O.XO., ..XO., ..XO., ..XO.]
                ownership: [BBBWW, BBBWW, BBBWW, BBBWW, BBBWW]
                dead: [A4]
                dead_source: given
                seki: []
                doubtful: []
                open: []
                finishing_moves: []
                codes:
                  opengotha: RESULT_BLACKWINS
                  pairgoth: b
                  egf: {black: +, white: '-'}
                violations: []
                cycles: []
                rules: *japaneseRules
                size: [5, 5]
                komi: 0.5
                handicap: 0
                warnings: []
            text/plain: {schema: {type: string}}
            image/svg+xml: {schema: {type: string}}
            application/x-go-sgf: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/adjudicate:
    post:
      operationId: previewRuling
      tags: [Scoring]
      summary: Rule on a game without storing or signing the ruling
      description: An illegal move, a dispute and a wrong recorded result are all part of the answer.
      security: *keyIsOptional
      parameters: *gameParameters
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Case'}
            example:
              rules: japanese
              board: [..XO., O.XO., ..XO., ..XO., ..XO.]
              captures: {black: 1, white: 0}
              claims: {black: {dead: [A4]}, white: {dead: []}}
          application/x-go-sgf:
            schema: {$ref: '#/components/schemas/RecordFile'}
      responses:
        '200':
          description: What the referee found.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Verdict'
                  - type: object
                    required: [players]
                    properties:
                      players: {$ref: '#/components/schemas/Players'}
            text/plain: {schema: {type: string}}
            image/svg+xml: {schema: {type: string}}
            application/x-go-sgf: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/estimate:
    post:
      operationId: estimateGame
      tags: [Scoring]
      summary: Estimate who is ahead, at any move
      description: An estimate is a model's opinion and never a result. An illegal game is refused as by `/v1/score`.
      security: *keyIsOptional
      parameters: *gameParameters
      requestBody:
        $ref: '#/components/requestBodies/Game'
      responses:
        '200':
          description: The lead, the chance of winning and each point's owner. Text and SVG shade the board.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Estimate'}
            text/plain: {schema: {type: string}}
            image/svg+xml: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batch/validate:
    post:
      operationId: validateBatch
      tags: [Scoring]
      summary: Check up to 1,000 games
      description: Query parameters apply to every game.
      security: *keyIsOptional
      parameters:
        - $ref: '#/components/parameters/GameFields'
      requestBody:
        $ref: '#/components/requestBodies/Batch'
      responses:
        '200':
          description: One result a game, in order. A game that cannot be read has a problem in its place.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  results:
                    type: array
                    items:
                      oneOf:
                        - $ref: '#/components/schemas/Validation'
                        - $ref: '#/components/schemas/Problem'
        default: {$ref: '#/components/responses/Problem'}

  /v1/batch/score:
    post:
      operationId: scoreBatch
      tags: [Scoring]
      summary: Count up to 1,000 games
      description: Query parameters apply to every game.
      security: *keyIsOptional
      parameters:
        - $ref: '#/components/parameters/GameFields'
      requestBody:
        $ref: '#/components/requestBodies/Batch'
      responses:
        '200':
          description: One result a game, in order. A game that cannot be counted has a problem in its place.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  results:
                    type: array
                    items:
                      oneOf:
                        - $ref: '#/components/schemas/Score'
                        - $ref: '#/components/schemas/Problem'
        default: {$ref: '#/components/responses/Problem'}

  /v1/batch/estimate:
    post:
      operationId: estimateBatch
      tags: [Scoring]
      summary: Estimate up to 1,000 games
      description: Query parameters apply to every game.
      security: *keyIsOptional
      parameters:
        - $ref: '#/components/parameters/GameFields'
      requestBody:
        $ref: '#/components/requestBodies/Batch'
      responses:
        '200':
          description: One estimate a game, in order. A game that cannot be estimated has a problem in its place.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  results:
                    type: array
                    items:
                      oneOf:
                        - $ref: '#/components/schemas/Estimate'
                        - $ref: '#/components/schemas/Problem'
        default: {$ref: '#/components/responses/Problem'}

  /v1/rules:
    get:
      operationId: listRules
      tags: [Scoring]
      summary: List the presets and the options that override them
      security: *keyIsOptional
      responses:
        '200':
          description: Every preset, expanded.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Presets'}
              example:
                default: chinese
                presets:
                  - name: chinese
                    rules: &chineseRules {preset: chinese, scoring: area, ko: positional, suicide: false,
                      seki_territory: false, handicap_compensation: 'n', pass_stones: false, life_test: play-on,
                      resumption: claimant, illegal_move_penalty: pass, cycle_voids: true, black_wins_ties: false}
                    komi: 7.5
                    handicap_komi: 0.5
                options:
                  scoring: [area, territory, capture]
                  suicide: [false, true]
        default: {$ref: '#/components/responses/Problem'}

  /v1/rulings:
    post:
      operationId: issueRuling
      tags: [Rulings]
      summary: Rule on a game, sign the ruling and store it
      description: >-
        The answer comes once the ruling is on disk. With `supersedes` and `grounds` it corrects an earlier ruling,
        and may then leave the game out. If it names only `players` or `reference`, the earlier decision is carried over
        unchanged; otherwise the game is judged again. A result slip is a `declared` end, or a `result` with no moves and no stones.
        `override` and `penalty_points` need a referee's key. An auditor's key may make only a dry run.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
        - {name: dry_run, in: query, schema: {type: boolean}, description: Store and sign nothing.}
        - {name: reference, in: query, schema: {type: string, maxLength: 256}, description: As in the body.}
        - {name: expect, in: query, schema: {type: string}, description: As in the body.}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: '#/components/schemas/Case'
                - type: object
                  properties:
                    reference:
                      type: string
                      maxLength: 256
                      description: Your own label, to list rulings by. It is signed and cannot be erased.
                    supersedes: {type: string, description: The id of the ruling that this one corrects.}
                    grounds:
                      type: string
                      maxLength: 4096
                      description: Why. Required with `supersedes` or `penalty_points`.
                    dry_run: {type: boolean}
                    expect:
                      type: string
                      description: >-
                        The `outcome.result` that you saw, as in a dry run. If the ruling would have another, the
                        answer is 409 `conflict` and nothing is stored.
            example:
              rules: japanese
              board: [..XO., O.XO., ..XO., ..XO., ..XO.]
              captures: {black: 1, white: 0}
              dead: [A4]
              reference: spring-open
              players: {black: {id: user-17}, white: {id: user-42}}
          application/x-go-sgf:
            schema: {$ref: '#/components/schemas/RecordFile'}
      responses:
        '201':
          description: The ruling.
          headers:
            Location: {schema: {type: string}}
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Ruling'
                  - type: object
                    required: [token]
                    properties:
                      token: {$ref: '#/components/schemas/RulingToken'}
            text/plain: {schema: {type: string}}
            image/svg+xml: {schema: {type: string}}
            application/x-go-sgf: {schema: {type: string}}
        '200':
          description: A dry run.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Verdict'
                  - type: object
                    required: [reference, players]
                    properties:
                      reference: {type: [string, 'null']}
                      players: {$ref: '#/components/schemas/Players'}
            text/plain: {schema: {type: string}}
            image/svg+xml: {schema: {type: string}}
            application/x-go-sgf: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listRulings
      tags: [Rulings]
      summary: List rulings
      description: >-
        A client's key sees its own rulings and their corrections. A ruling must pass every filter that is given. A
        page also ends once it has 16 MB. docs/tournaments.md lists the columns of the CSV.
      parameters:
        - {name: reference, in: query, schema: {type: string, maxLength: 256}}
        - name: reference_prefix
          in: query
          description: How the reference starts. `open/r4/` is the round of `open/r4/t12`.
          schema: {type: string, maxLength: 256}
        - name: player_name
          in: query
          description: Whole words of one player's name, in any order and letter case.
          schema: {type: string, maxLength: 256}
        - {name: sequence, in: query, schema: {type: integer, minimum: 1}, description: The ruling's number.}
        - name: needs_person
          in: query
          description: Whether `needs_person` is set. Add `current` for those that nobody has corrected yet.
          schema: {type: boolean}
        - {name: conflicting, in: query, schema: {type: boolean}, description: Whether `conflicts_with` has any.}
        - {name: game, in: query, schema: {type: string}, description: The id of a stored game.}
        - {name: player, in: query, schema: {type: string, maxLength: 256}, description: An exact name or id.}
        - {name: date, in: query, schema: {type: string, format: date}, description: Issued on this day (UTC).}
        - {name: since, in: query, schema: {type: string}, description: From this day or RFC 3339 time.}
        - {name: until, in: query, schema: {type: string}, description: Up to and including this day or time.}
        - {name: current, in: query, schema: {type: boolean}, description: Leave out superseded rulings.}
        - {$ref: '#/components/parameters/Order'}
        - {$ref: '#/components/parameters/AfterSequence'}
        - name: limit
          in: query
          description: 100 by default and at most 1,000; for CSV, 100,000.
          schema: {type: integer, minimum: 1, maximum: 100000}
        - {name: format, in: query, schema: {type: string, enum: [json, csv]}}
      responses:
        '200':
          description: One page.
          headers:
            Shinpan-Next: {$ref: '#/components/headers/Next'}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Ruling'}}
                  next: {type: [integer, 'null'], description: The `after` of the following page.}
              example: {items: [], next: null}
            text/csv: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/rulings/{id}:
    parameters:
      - {$ref: '#/components/parameters/RulingId'}
    get:
      operationId: getRuling
      tags: [Rulings]
      summary: Read a ruling
      description: >-
        A seat token reaches the rulings of its own game, and a ruling's token that ruling and its corrections. As
        SGF it is the game that was signed.
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [json, sgf]}}
      responses:
        '200':
          description: The ruling.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Ruling'}
              example:
                id: 01a2e7c4-5b10-7d3e-9a41-6f0c2b8d7e15
                sequence: 17
                issued_at: '2027-01-02T10:22:12.345Z'
                issued_by: {key: 9e24c6d0b1a37f58, role: client}
                reference: spring-open
                game: null
                players: {black: {name: null, id: user-17, rank: null}, white: {name: null, id: user-42, rank: null}}
                supersedes: null
                grounds: null
                superseded_by: null
                current: 01a2e7c4-5b10-7d3e-9a41-6f0c2b8d7e15
                conflicts_with: []
                outcome: {result: B+R, winner: black, margin: null, reason: resignation, certain: true, to_play: null,
                          codes: {opengotha: RESULT_BLACKWINS, pairgoth: b, egf: {black: +, white: '-'}}}
                score: null
                violation: null
                position: {board: ['...', .X., '...'], to_play: white, move_number: 1, last_move: [B, B2],
                           captures: {black: 0, white: 0},
                           forbidden: []}
                violations: []
                cycles: []
                rules: *chineseRules
                size: [3, 3]
                komi: 7.5
                handicap: 0
                warnings: []
                disputes: []
                claim_results: {black: null, white: null, winner_depends: false}
                reviewed_result: null
                recorded: {result: null, verdict: not_checkable, likely_causes: []}
                found: null
                needs_person: null
                explanation: ['The end of the game was declared, so the board is not counted.']
                engine: {version: 1.1.0, model: graph-3}
                receipt: eyJhbGciOi.eyJzZXF1ZW5jZSI6MT.2jDq0w
            application/x-go-sgf: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/rulings/{id}/link:
    parameters:
      - {$ref: '#/components/parameters/RulingId'}
    get:
      operationId: getRulingLink
      tags: [Rulings]
      summary: Get the players' link to a ruling, or its QR code
      description: >-
        For a key that may issue rulings. The link is the web page's address, `#` and the ruling's token. Whoever has
        it can read the ruling, with the players' names.
      parameters:
        - name: page
          in: query
          description: Where players reach the web page. By default it is the address that this request was sent to.
          schema: {type: string, maxLength: 256}
        - {name: format, in: query, schema: {type: string, enum: [json, svg]}}
      responses:
        '200':
          description: The link. As SVG it is a QR code with its white border; print it at least 25 mm wide.
          content:
            application/json:
              schema:
                type: object
                required: [ruling, token, url]
                properties:
                  ruling: {type: string, description: The ruling's id.}
                  token: {$ref: '#/components/schemas/RulingToken'}
                  url: {type: string}
              example:
                ruling: 01a2e7c4-5b10-7d3e-9a41-6f0c2b8d7e15
                token: ruling_01a2e7c4-5b10-7d3e-9a41-6f0c2b8d7e15_6b1d0c9e2f7a4385b0e1d2c3f4a59687
                url: https://go.example/#ruling_01a2e7c4-5b10-7d3e-9a41-6f0c2b8d7e15_6b1d0c9e2f7a4385b0e1d2c3f4a59687
            image/svg+xml: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/rulings/{id}/original:
    parameters:
      - {$ref: '#/components/parameters/RulingId'}
    get:
      operationId: getRulingOriginal
      tags: [Rulings]
      summary: Download the record file that was ruled on
      description: Answers 404 if the game came as JSON fields, or one of its players has been erased.
      responses:
        '200':
          description: The bytes as they were sent. The receipt has their hash.
          content:
            application/octet-stream:
              schema: {type: string}
              example: (;SZ[3]KM[0.5]RU[Chinese];B[bb];W[];B[])
        default: {$ref: '#/components/responses/Problem'}

  /v1/log:
    get:
      operationId: readLog
      tags: [Rulings]
      summary: Read the chain of receipts
      description: For admin, referee and auditor keys. As text it has one receipt a line, like `shinpan export`.
      parameters:
        - {$ref: '#/components/parameters/AfterSequence'}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}}
        - {name: format, in: query, schema: {type: string, enum: [json, text]}}
      responses:
        '200':
          description: One page.
          headers:
            Shinpan-Next: {$ref: '#/components/headers/Next'}
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [sequence, receipt]
                      properties:
                        sequence: {type: integer}
                        receipt: {type: string}
                  next: {type: [integer, 'null'], description: The `after` of the following page.}
              example: {items: [{sequence: 1, receipt: eyJhbGciOi.eyJzZXF1ZW5jZSI6MS.2jDq0w}], next: null}
            text/plain: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /.well-known/jwks.json:
    get:
      operationId: getSigningKeys
      tags: [Rulings]
      summary: The public keys that receipts are checked with
      security: []
      responses:
        '200':
          description: Every key that has signed, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [keys]
                properties:
                  keys:
                    type: array
                    items:
                      type: object
                      required: [kty, crv, alg, use, kid, x, first_sequence]
                      properties:
                        kty: {const: OKP}
                        crv: {const: Ed25519}
                        alg: {const: EdDSA}
                        use: {const: sig}
                        kid: {type: string}
                        x: {type: string}
                        first_sequence: {type: integer, description: The first ruling that it may sign.}
                        last_sequence: {type: integer, description: The last; absent for the key in force.}
              example:
                keys:
                  - {kty: OKP, crv: Ed25519, alg: EdDSA, use: sig, kid: kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k,
                     x: 11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo, first_sequence: 1}
        default: {$ref: '#/components/responses/Problem'}

  /v1/erasures:
    post:
      operationId: erasePlayer
      tags: [Rulings]
      summary: Erase a player's name, id and rank
      description: >-
        For admin keys. The original files and appeal grounds of that player's rulings go too, as does any other file or
        grounds that has the name. Every receipt still verifies. Repeating the request is harmless.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties:
                player: {type: string, maxLength: 256, description: An exact name or id.}
            example: {player: user-9}
      responses:
        '200':
          description: How many rulings and games had named the player.
          content:
            application/json:
              schema:
                type: object
                required: [rulings, games]
                properties:
                  rulings: {type: integer}
                  games: {type: integer}
              example: {rulings: 5, games: 4}
        default: {$ref: '#/components/responses/Problem'}

  /v1/keys:
    post:
      operationId: createKey
      tags: [Keys]
      summary: Create a key
      description: For admin keys. Only a hash is stored, so keep the key from this answer.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [role]
              properties:
                role: {$ref: '#/components/schemas/Role'}
                name: {type: string, maxLength: 127, description: A note of whose key it is.}
                replaces:
                  type: string
                  description: >-
                    The id of a key whose games, rulings and feed the new one is to own too. That key works until
                    it is revoked.
            example: {role: client, name: pairing program}
      responses:
        '201':
          description: The new key.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Key'
                  - type: object
                    required: [key]
                    properties:
                      key: {type: string, description: Send it as the bearer token.}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listKeys
      tags: [Keys]
      summary: List the keys
      description: For admin keys. Oldest first, revoked ones included.
      responses:
        '200':
          description: The keys, without their secrets.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Key'}}
              example:
                items:
                  - {id: 5c1f0e7a9b3d2468, role: admin, name: admin.key, created_at: '2027-01-02T09:00:00.000Z',
                     revoked_at: null, replaces: null}
        default: {$ref: '#/components/responses/Problem'}

  /v1/key:
    get:
      operationId: getOwnKey
      tags: [Keys]
      summary: Read the key that asks
      description: For any key, so that a program can tell what its role allows. A token gets 403.
      responses:
        '200':
          description: The key, without its secret.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Key'}
              example: {id: 9e24c6d0b1a37f58, role: client, name: pairing program,
                        created_at: '2027-01-02T09:00:00.000Z', revoked_at: null, replaces: null}
        default: {$ref: '#/components/responses/Problem'}

  /v1/keys/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: 'The id, not the key itself.'}
    delete:
      operationId: revokeKey
      tags: [Keys]
      summary: Revoke a key
      description: For admin keys. It counts at once, on every replica.
      responses:
        '200':
          description: The revoked key.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Key'}
              example: {id: 9e24c6d0b1a37f58, role: client, name: null, created_at: '2027-01-02T09:00:00.000Z',
                        revoked_at: '2027-01-03T18:30:00.000Z', replaces: null}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games:
    post:
      operationId: createGame
      tags: [Games]
      summary: Create a game
      description: >-
        Starts a stored game from rules, a position or a record, whose moves must be legal. A record that ends in
        two passes starts in `marking`. Send an `Idempotency-Key`, so that a retry returns the same game and tokens.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Game'}
                - type: object
                  properties:
                    reference: {type: string, description: "Your own label, to list games by."}
                    time_control: {$ref: '#/components/schemas/TimeControl'}
                    start_time:
                      description: >-
                        How long the first move may take before the game is aborted. 300 with a time control, and
                        unlimited without.
                      $ref: '#/components/schemas/Seconds'
                    marking_time:
                      description: >-
                        How long marking may last before the service adjudicates. 300 with a time control, and
                        unlimited without.
                      $ref: '#/components/schemas/Seconds'
                    estimates: {type: boolean, description: Lets the seats' tokens ask for estimates during play.}
            example: {rules: japanese, size: 5, reference: lobby 12, players: {black: {id: user-17}, white: {id: user-42}}}
          application/x-go-sgf:
            schema: {type: string}
      responses:
        '201':
          description: The new game, with a token for each seat.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewGame'}
              example:
                id: 01a2d611-fdb5-79d7-8063-2b984c787160
                version: 1
                phase: playing
                reference: lobby 12
                players:
                  black: {name: null, id: user-17, rank: null}
                  white: {name: null, id: user-42, rank: null}
                created_at: '2027-01-02T11:03:53.013Z'
                updated_at: '2027-01-02T11:03:53.013Z'
                outcome: null
                rules: *japaneseRules
                size: [5, 5]
                komi: 6.5
                handicap: 0
                position:
                  board: ['.....', '.....', '.....', '.....', '.....']
                  to_play: black
                  move_number: 0
                  last_move: null
                  captures: {black: 0, white: 0}
                  forbidden: []
                  captured: []
                  stones_to_place: 0
                moves: []
                undo: null
                offers_no_result: {black: false, white: false}
                dead: []
                accepted: {black: false, white: false}
                resumptions_left: {black: 3, white: 3}
                unsettled: []
                needs_referee: false
                waiting_for: [black]
                time_control: null
                start_time: null
                marking_time: null
                estimates: false
                paused: false
                clock: null
                score: null
                ruling: null
                tokens: {black: TOKEN-FOR-BLACK, white: TOKEN-FOR-WHITE, spectator: TOKEN-FOR-SPECTATOR}
                warnings: []
        '422': {$ref: '#/components/responses/GameRefusal'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listGames
      tags: [Games]
      summary: List games
      description: A client's key sees the games that it created.
      parameters:
        - {name: player, in: query, description: The exact name or id of either player., schema: {type: string}}
        - {name: reference, in: query, schema: {type: string}}
        - {name: phase, in: query, schema: {$ref: '#/components/schemas/Phase'}}
        - name: waiting_for
          in: query
          description: The exact name or id of a player who has to move, or to answer an undo or the marks.
          schema: {type: string}
        - {name: needs_referee, in: query, schema: {type: boolean}}
        - {$ref: '#/components/parameters/Order'}
        - {name: after, in: query, description: The `next` of the page before., schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 50}}
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/GameSummary'}}
                  next: {type: [integer, "null"]}
              example:
                items:
                - id: 01a2d611-fdb5-79d7-8063-2b984c787160
                  version: 2
                  phase: playing
                  reference: lobby 12
                  players:
                    black: {name: null, id: user-17, rank: null}
                    white: {name: null, id: user-42, rank: null}
                  created_at: '2027-01-02T11:03:53.013Z'
                  updated_at: '2027-01-02T11:03:53.031Z'
                  outcome: null
                  waiting_for: [white]
                  needs_referee: false
                next: null
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    get:
      operationId: getGame
      tags: [Games]
      summary: Read a game
      parameters:
        - {$ref: '#/components/parameters/Format'}
        - {$ref: '#/components/parameters/AtMove'}
      responses:
        '200':
          description: The state, with an ETag.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GameState'}
              example: &gameAfterOneMove
                id: 01a2d611-fdb5-79d7-8063-2b984c787160
                version: 2
                phase: playing
                reference: lobby 12
                players:
                  black: {name: null, id: user-17, rank: null}
                  white: {name: null, id: user-42, rank: null}
                created_at: '2027-01-02T11:03:53.013Z'
                updated_at: '2027-01-02T11:03:53.031Z'
                outcome: null
                rules: *japaneseRules
                size: [5, 5]
                komi: 6.5
                handicap: 0
                position:
                  board: ['.....', '.....', ..X.., '.....', '.....']
                  to_play: white
                  move_number: 1
                  last_move: [B, C3]
                  captures: {black: 0, white: 0}
                  forbidden: []
                  captured: []
                  stones_to_place: 0
                moves:
                - [B, C3]
                undo: null
                offers_no_result: {black: false, white: false}
                dead: []
                accepted: {black: false, white: false}
                resumptions_left: {black: 3, white: 3}
                unsettled: []
                needs_referee: false
                waiting_for: [white]
                time_control: null
                start_time: null
                marking_time: null
                estimates: false
                paused: false
                clock: null
                score: null
                ruling: null
            text/plain:
              schema: {type: string}
            image/svg+xml:
              schema: {type: string}
            application/x-go-sgf:
              schema: {type: string}
        '304': {description: Unchanged since the ETag in If-None-Match.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}.sgf:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    get:
      operationId: getGameSgf
      tags: [Games]
      summary: Export a game as SGF
      parameters:
        - {$ref: '#/components/parameters/AtMove'}
      responses:
        '200':
          description: The game as it stands, or after `move`.
          content:
            application/x-go-sgf:
              schema: {type: string}
              example: "(;FF[4]GM[1]SZ[5]KM[6.5]RU[Japanese];B[cc])"
        '304': {description: Unchanged since the ETag in If-None-Match.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}.svg:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    get:
      operationId: getGameSvg
      tags: [Games]
      summary: Draw a game as SVG
      parameters:
        - {$ref: '#/components/parameters/AtMove'}
      responses:
        '200':
          description: The game as it stands, or after `move`.
          content:
            image/svg+xml:
              schema: {type: string}
              example: "<svg>...</svg>"
        '304': {description: Unchanged since the ETag in If-None-Match.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}/moves:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: playMove
      tags: [Games]
      summary: Play a move
      description: >-
        The same move at the same number again changes nothing; another is 409, and an illegal one 422.
        The second pass in a row starts marking.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Command'}
                - type: object
                  required: [move, move_number]
                  properties:
                    move: {$ref: '#/components/schemas/Point'}
                    move_number: {type: integer, minimum: 1, description: One more than `position.move_number`.}
            example: {move: E5, move_number: 1}
      responses: &commandResponses
        '200': {$ref: '#/components/responses/GameState'}
        '409': {$ref: '#/components/responses/GameRefusal'}
        '422': {$ref: '#/components/responses/GameRefusal'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}/undo:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: requestUndo
      tags: [Games]
      summary: Ask to undo, or consent
      description: >-
        The same request from the other seat takes the moves back. A move withdraws the request.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Command'}
                - type: object
                  required: [to_move_number]
                  properties:
                    to_move_number: {type: integer, minimum: 0, description: The last move that is to stand.}
            example: {to_move_number: 41}
      responses: *commandResponses
    delete:
      operationId: declineUndo
      tags: [Games]
      summary: Decline or withdraw a request to undo
      description: >-
        Changes nothing if no request is open.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody: {$ref: '#/components/requestBodies/Command'}
      responses: *commandResponses

  /v1/games/{id}/dead:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    put:
      operationId: markDead
      tags: [Games]
      summary: Mark the dead stones
      description: >-
        Replaces the list; one stone marks its chain. A change clears both acceptances.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Command'}
                - type: object
                  required: [dead]
                  properties:
                    dead: {$ref: '#/components/schemas/Points'}
            example: {dead: [A3]}
      responses: *commandResponses

  /v1/games/{id}/accept:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: acceptDead
      tags: [Games]
      summary: Accept the dead stones
      description: >-
        409 unless `dead` is the current list. The second acceptance issues the ruling, unless the list takes
        the game from a player by marking plainly living stones dead.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Command'}
                - type: object
                  required: [dead]
                  properties:
                    dead: {$ref: '#/components/schemas/Points'}
            example: {dead: [A3]}
      responses: *commandResponses

  /v1/games/{id}/resume:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: resumePlay
      tags: [Games]
      summary: Play on to settle a dispute
      description: >-
        The rules say who moves first. Each player may resume three times in a game.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody: {$ref: '#/components/requestBodies/Command'}
      responses: *commandResponses

  /v1/games/{id}/resign:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: resign
      tags: [Games]
      summary: Resign
      description: >-
        Ends the game in any phase, and issues the ruling.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody: {$ref: '#/components/requestBodies/Command'}
      responses: *commandResponses

  /v1/games/{id}/adjudicate:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: adjudicateGame
      tags: [Games]
      summary: Have the service rule on a dispute
      description: >-
        A certain answer ends the game. Otherwise play resumes or, if the asker has no resumption left,
        `needs_referee` is set. A referee may give an `override`.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Command'}
                - type: object
                  properties:
                    expect:
                      $ref: '#/components/schemas/Result'
                      description: 409, and nothing stored, if the ruling would have another result.
                    override:
                      type: object
                      description: Either the dead stones or the result.
                      properties:
                        dead: {$ref: '#/components/schemas/Points'}
                        result: {type: string}
            example: {}
      responses: *commandResponses

  /v1/games/{id}/end:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: endGame
      tags: [Games]
      summary: Record an end that is not counted
      description: >-
        For the creating key or a referee. From a seat, `no_result` is an offer to end a long cycle, and the
        same from the other seat accepts it. `aborted` issues no ruling.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Command'}
                - type: object
                  required: [reason]
                  properties:
                    expect:
                      $ref: '#/components/schemas/Result'
                      description: 409, and nothing stored, if the ruling would have another result.
                    reason:
                      type: string
                      enum: [time, forfeit, resignation, illegal_move, no_result, void, both_lose, both_win, aborted]
                    winner: {$ref: '#/components/schemas/Color'}
            example: {reason: time, winner: black}
      responses: *commandResponses

  /v1/games/{id}/pause:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: pauseGame
      tags: [Games]
      summary: Pause a game
      description: For the creating key or a referee. No time passes, and the game can only be ended or unpaused.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody: {$ref: '#/components/requestBodies/Command'}
      responses:
        '200': {$ref: '#/components/responses/GameState'}
        '409': {$ref: '#/components/responses/GameRefusal'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: unpauseGame
      tags: [Games]
      summary: Let a paused game go on
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody: {$ref: '#/components/requestBodies/Command'}
      responses:
        '200': {$ref: '#/components/responses/GameState'}
        '409': {$ref: '#/components/responses/GameRefusal'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}/tokens:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: replaceToken
      tags: [Games]
      summary: Replace a seat's token
      description: For the creating key or a referee. The old token is 401 from then on, and its streams close.
      parameters:
        - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [seat]
              properties:
                seat: {type: string, enum: [black, white, spectator]}
            example: {seat: black}
      responses:
        '200':
          description: The new token.
          content:
            application/json:
              schema:
                type: object
                required: [seat, token]
                properties:
                  seat: {type: string, enum: [black, white, spectator]}
                  token: {type: string}
              example: {seat: black, token: TOKEN-FOR-BLACK}
        default: {$ref: '#/components/responses/Problem'}

  /v1/events:
    get:
      operationId: getFeed
      tags: [Games]
      summary: Read or watch all that a key may read
      description: >-
        Every event of every game, and every ruling, in the order in which they were stored. JSON, or Server-Sent
        Events with `Accept: text/event-stream`, whose `id` is the item's `cursor`. A cursor skips and repeats
        nothing, across restarts and replicas. Cursors rise, at times by billions. One that this store never gave
        out, or lost in a restore, is 409.
      parameters:
        - {name: after, in: query, description: The last cursor that you have., schema: {type: integer, format: int64, minimum: 0}}
        - {name: Last-Event-ID, in: header, description: Wins over `after` in a stream., schema: {type: string}}
        - name: limit
          in: query
          description: Only for JSON.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}
      responses:
        '200':
          description: The items after `after`.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/FeedItem'}}
                  next:
                    type: integer
                    format: int64
                    description: The next `after`. Never null; you have caught up when `items` is empty.
              example:
                items:
                - cursor: 812
                  game: 01a2d611-fdb5-79d7-8063-2b984c787160
                  reference: lobby 12
                  players:
                    black: {name: null, id: user-17, rank: null}
                    white: {name: null, id: user-42, rank: null}
                  version: 2
                  type: moved
                  at: '2027-01-02T11:03:53.031Z'
                  actor: {role: seat, color: black, key: null}
                  move: C3
                  move_number: 1
                  waiting_for: [white]
                next: 812
            text/event-stream:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}/estimate:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    get:
      operationId: estimateStoredGame
      tags: [Games]
      summary: Estimate a game's score
      description: Open to seat tokens only once the game has ended, or if it was created with `estimates`.
      parameters:
        - {$ref: '#/components/parameters/AtMove'}
      responses:
        '200':
          description: The estimate.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Estimate'}
              example:
                note: This is an estimate, not a result.
                lead: 1.5
                black_wins: 0.93
                counted: false
                ownership: [[90, 95, 90], [95, 99, 95], [90, 95, 90]]
                dead: []
                position: {board: ['...', .X., '...'], to_play: white, move_number: 1, last_move: [B, B2],
                           captures: {black: 0, white: 0}, forbidden: []}
                warnings: []
                model: graph-3
                rules: *chineseRules
                size: [3, 3]
                komi: 7.5
                handicap: 0
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}/events:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    get:
      operationId: getGameEvents
      tags: [Games]
      summary: Read or watch the history
      description: >-
        JSON, or Server-Sent Events with `Accept: text/event-stream`. Each message's `id` is the event's `version`
        and its `data` the event; the latest also has the `state`. The stream closes after the game's last event.
      parameters:
        - {name: after, in: query, description: The last event that you have., schema: {type: integer, minimum: 0}}
        - {name: Last-Event-ID, in: header, description: Wins over `after` in a stream., schema: {type: string}}
        - {name: limit, in: query, description: Only for JSON., schema: {type: integer, minimum: 1, maximum: 1000}}
        - {name: ticket, in: query, description: Stands in for the Authorization header., schema: {type: string}}
      responses:
        '200':
          description: The events after `after`, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/GameEvent'}}
                  next: {type: [integer, "null"], description: The `after` of the next page.}
              example:
                items:
                - version: 2
                  type: moved
                  at: '2027-01-02T11:03:53.031Z'
                  actor: {role: seat, color: black, key: null}
                  move: C3
                  move_number: 1
                next: null
            text/event-stream:
              schema: {type: string}
        '204': {description: The stream has nothing more to send; the game is finished.}
        '409': {$ref: '#/components/responses/GameRefusal'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/games/{id}/tickets:
    parameters:
      - {$ref: '#/components/parameters/GameId'}
    post:
      operationId: createTicket
      tags: [Games]
      summary: Get a ticket for a browser's EventSource
      description: For one minute the ticket opens this game's events, and nothing else. An open stream stays open.
      responses:
        '200':
          description: The ticket.
          content:
            application/json:
              schema:
                type: object
                required: [ticket, expires_at]
                properties:
                  ticket: {type: string}
                  expires_at: {type: string, format: date-time}
              example:
                {ticket: 1798887893064.BA542c35ce2858809d.580f2b684b2f57118e53ec99c6ac3f96, expires_at: '2027-01-02T11:04:53.064Z'}
        default: {$ref: '#/components/responses/Problem'}

  /:
    get:
      operationId: getPage
      tags: [Service]
      summary: The referee's page
      security: []
      responses:
        '200':
          description: The page; or, for a client that does not ask for HTML, a few lines of usage.
          content:
            text/plain: {schema: {type: string}}
            text/html:
              schema: {type: string}
              example: "<!doctype html>..."
        '304': {description: Unchanged since the ETag in If-None-Match.}
        default: {$ref: '#/components/responses/Problem'}

  /page/{name}.js:
    get:
      operationId: getPageScript
      tags: [Service]
      summary: The page's script
      security: []
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: The file.
          content:
            text/javascript:
              schema: {type: string}
              example: "import { html } from \"./dom.js\"; ..."
        '304': {description: Unchanged since the ETag in If-None-Match.}
        default: {$ref: '#/components/responses/Problem'}

  /page/{name}.css:
    get:
      operationId: getPageStyle
      tags: [Service]
      summary: The page's style sheet
      security: []
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: The file.
          content:
            text/css:
              schema: {type: string}
              example: "figure { margin: 0; } ..."
        '304': {description: Unchanged since the ETag in If-None-Match.}
        default: {$ref: '#/components/responses/Problem'}

  /page/icon.svg:
    get:
      operationId: getPageIcon
      tags: [Service]
      summary: The page's icon
      security: []
      responses:
        '200':
          description: The file.
          content:
            image/svg+xml:
              schema: {type: string}
              example: "<svg>...</svg>"
        '304': {description: Unchanged since the ETag in If-None-Match.}
        default: {$ref: '#/components/responses/Problem'}

  /healthz:
    get:
      operationId: getHealth
      tags: [Service]
      summary: Whether the process answers
      security: []
      responses:
        '200': {$ref: '#/components/responses/Healthy'}
        default: {$ref: '#/components/responses/Problem'}

  /readyz:
    get:
      operationId: getReadiness
      tags: [Service]
      summary: Whether it can take work
      description: Answers 503 while the database is unavailable or damaged, under overload, and once the server is stopping.
      security: []
      responses:
        '200': {$ref: '#/components/responses/Healthy'}
        default: {$ref: '#/components/responses/Problem'}

  /metrics:
    get:
      operationId: getMetrics
      tags: [Service]
      summary: Metrics for Prometheus
      description: Needs a key unless the request is direct and the server is on loopback.
      security: *keyIsOptional
      responses:
        '200':
          description: Prometheus' text format.
          content:
            text/plain:
              schema: {type: string}
              example: |
                # HELP shinpan_watchers Open event streams.
                # TYPE shinpan_watchers gauge
                shinpan_watchers 0
        default: {$ref: '#/components/responses/Problem'}

  /openapi.yaml:
    get:
      operationId: getOpenApi
      tags: [Service]
      summary: This file
      security: []
      responses:
        '200':
          description: YAML, sent as plain text so that a browser shows it.
          content:
            text/plain:
              schema: {type: string}
              example: 'openapi: 3.1.0'
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An API key, the token of a seat in one game, or the token of one ruling.

  parameters:
    Format:
      name: format
      in: query
      description: Chooses the reply's format, and wins over `Accept`.
      schema: {type: string, enum: [json, text, svg, sgf]}
    GameFields:
      name: fields
      in: query
      style: form
      explode: true
      description: Fields of the game as parameters, such as `?rules=japanese&dead=A1,B2`. They win over the body.
      schema:
        type: object
        properties:
          rules: {type: string, examples: [japanese]}
          size: {type: string, examples: ['19', 9x13]}
          komi: {type: number, multipleOf: 0.5}
          handicap: {type: integer, minimum: 0, maximum: 625}
          placement: {$ref: '#/components/schemas/Placement'}
          to_play: {$ref: '#/components/schemas/Color'}
          dead: {type: string, description: 'Points between commas, `auto`, or nothing for none.'}
          finish: {type: boolean}
          on_illegal: {type: string, enum: [stop, continue]}
          result: {type: string, description: The `+` needs no escape., examples: [B+3.5]}
          until: {type: integer, minimum: 0, maximum: 10000}
          charset: {type: string, examples: [GB18030]}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        Any string of the caller's, such as a UUID. The same request with it again changes nothing and gets the first
        answer; another request with it is 422 `idempotency_mismatch`.
      schema: {type: string, minLength: 1, maxLength: 255}
    RulingId: {name: id, in: path, required: true, schema: {type: string}, description: The id or the sequence.}
    AfterSequence:
      name: after
      in: query
      description: Start after the ruling with this sequence.
      schema: {type: integer, minimum: 0}
    GameId: {name: id, in: path, required: true, schema: {type: string}}
    Order:
      name: order
      in: query
      description: With `newest`, `after` goes on to older ones.
      schema: {type: string, enum: [oldest, newest], default: oldest}
    AtMove:
      name: move
      in: query
      description: Stops after this move. Not for JSON.
      schema: {type: integer, minimum: 0}

  headers:
    Next:
      description: The `after` of the following page; absent on the last.
      schema: {type: integer}

  requestBodies:
    Game:
      required: true
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Game'}
          example:
            rules: japanese
            komi: 0.5
            board: [..XO., O.XO., ..XO., ..XO., ..XO.]
            captures: {black: 1, white: 0}
            dead: [A4]
        application/x-go-sgf:
          schema: {$ref: '#/components/schemas/RecordFile'}
          example: (;SZ[3]KM[0.5]RU[Chinese];B[bb];W[];B[])
        application/x-www-form-urlencoded:
          schema: {type: string, description: The same fields as the query takes. Any route with fields takes a form.}
          example: size=3&moves=B2+pass+pass
    Command:
      required: false
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Command'}
          example: {}
    Batch:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [games]
            properties:
              games:
                type: array
                maxItems: 1000
                items:
                  oneOf:
                    - $ref: '#/components/schemas/Game'
                    - $ref: '#/components/schemas/RecordFile'
          example:
            games:
              - {size: 3, moves: [B2, pass, pass], dead: []}
              - (;SZ[3]KM[0.5]RU[Chinese];B[bb];W[];B[])
        application/x-go-sgf:
          schema: {$ref: '#/components/schemas/RecordFile'}
          example: (;SZ[3]KM[0.5]RU[Chinese];B[bb];W[];B[])(;SZ[3]KM[0.5]RU[Chinese];B[];W[])

  responses:
    Problem:
      description: What went wrong, and what to change.
      headers:
        Retry-After:
          description: With 429 and 503, the seconds to wait.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: urn:shinpan:problem:unknown_field
            title: Unknown field
            status: 422
            code: unknown_field
            detail: '`kom` is not a known field; did you mean `komi`?'
            pointer: /kom
    Healthy:
      description: It does.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, const: ok}
          example: {status: ok}
    GameState:
      description: The game's new state, with an ETag.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/GameState'}
          example: *gameAfterOneMove
    GameRefusal:
      description: Nothing was changed. A refusal that follows from the game's state comes with that state.
      content:
        application/problem+json:
          schema:
            allOf:
              - {$ref: '#/components/schemas/Problem'}
              - type: object
                properties:
                  state: {$ref: '#/components/schemas/GameState'}

  schemas:
    Color:
      type: string
      enum: [black, white]
    ColorOrNobody:
      type: [string, 'null']
      enum: [black, white, null]
    Point:
      type: string
      description: GTP (`D4`; no column I, row 1 at the bottom) or `pass`. Requests may also use SGF (`dp`).
      examples: [Q16]
    Points:
      type: array
      description: In replies, in reading order from the top left.
      items: {$ref: '#/components/schemas/Point'}
    Move:
      type: array
      description: '`B` or `W`, and a point.'
      items: {type: string}
      minItems: 2
      maxItems: 2
      examples: [[B, Q16]]
    Moves:
      type: array
      items: {$ref: '#/components/schemas/Move'}
    Size:
      type: array
      description: Width and height.
      items: {type: integer, minimum: 1, maximum: 25}
      minItems: 2
      maxItems: 2
    Board:
      type: array
      description: Rows from the top, with `X` for black, `O` for white and `.` for empty.
      items: {type: string}
      minItems: 1
      maxItems: 25
    Captures:
      type: object
      description: The stones taken by each colour.
      properties:
        black: {type: integer, minimum: 0}
        white: {type: integer, minimum: 0}
    Placement:
      type: string
      description: >-
        `fixed` uses the traditional points; `fixed-gtp` puts the third stone top left; with `free` the first
        `handicap` moves are Black's stones.
      enum: [fixed, fixed-gtp, free]
    Result:
      type: string
      description: SGF spelling.
      examples: [B+3.5, W+R, '0', Void, '?']
    RecordFile:
      type: string
      description: The text of an SGF, GIB, NGF or UGF file, or a position drawn as text.
    Player:
      type: object
      properties:
        name: {type: [string, 'null'], maxLength: 256}
        id: {type: [string, 'null'], maxLength: 256}
        rank: {type: [string, 'null'], maxLength: 256}
    Players:
      type: object
      properties:
        black: {$ref: '#/components/schemas/Player'}
        white: {$ref: '#/components/schemas/Player'}
    RuleOptions:
      type: object
      properties: &ruleOptions
        preset: {type: string, examples: [japanese]}
        scoring: {type: string, enum: [area, territory, capture], description: Which count decides.}
        ko: {type: string, enum: [simple, positional, situational, natural-situational]}
        suicide: {type: boolean}
        seki_territory:
          type: boolean
          description: Whether the territory count includes eyes in seki and false eyes.
        handicap_compensation:
          type: string
          enum: [none, 'n', n-1]
          description: What White gets in the area count for n handicap stones.
        pass_stones: {type: boolean, description: Whether a pass gives a prisoner in the territory count.}
        life_test:
          type: string
          enum: [play-on, hypothetical, pass-for-ko, all-alive]
          description: How a dispute about life is settled.
        resumption:
          type: string
          enum: [in-turn, opponent, claimant]
          description: Who moves first when a stopped game is resumed.
        illegal_move_penalty: {type: string, enum: [forfeit, pass]}
        cycle_voids: {type: boolean, description: Whether a game that stops in a long cycle has no result.}
        black_wins_ties: {type: boolean, description: 'Whether an even count is a win for Black, as under Ing''s rules.'}
    Rules:
      description: The rules that were used, with every option.
      type: object
      required: [preset, scoring, ko, suicide, seki_territory, handicap_compensation, pass_stones, life_test,
                 resumption, illegal_move_penalty, cycle_voids]
      properties: *ruleOptions
    Presets:
      type: object
      required: [default, presets, options]
      properties:
        default: {type: string}
        presets:
          type: array
          items:
            type: object
            required: [name, rules, komi, handicap_komi]
            properties:
              name: {type: string}
              rules: {$ref: '#/components/schemas/Rules'}
              komi: {type: number}
              handicap_komi: {type: number}
        options:
          type: object
          description: The values that each option can take.
          additionalProperties:
            type: array
            items: {type: [string, boolean]}

    Game:
      type: object
      description: A game. An Online Go Server record (with `width`, `height` and `moves`) is taken too.
      properties:
        rules:
          description: >-
            A preset's name, or a preset with options. Options with no preset are laid over the rules that a record
            names or that are assumed. The default is `chinese`.
          oneOf:
            - type: string
            - $ref: '#/components/schemas/RuleOptions'
        size:
          description: The default is that of `board`, else 19.
          oneOf:
            - {type: integer, minimum: 1, maximum: 25}
            - $ref: '#/components/schemas/Size'
        komi: {type: number, multipleOf: 0.5, minimum: -10000, maximum: 10000, description: The default is the preset's.}
        handicap: {type: integer, minimum: 0, maximum: 625}
        placement: {$ref: '#/components/schemas/Placement'}
        setup:
          type: object
          description: Stones placed before the first move.
          properties:
            black: {$ref: '#/components/schemas/Points'}
            white: {$ref: '#/components/schemas/Points'}
        board: {$ref: '#/components/schemas/Board'}
        to_play: {$ref: '#/components/schemas/Color'}
        captures: {$ref: '#/components/schemas/Captures'}
        prisoners:
          $ref: '#/components/schemas/Captures'
          description: Another name for `captures`; give only one.
        moves:
          description: >-
            Played from the board or setup. One string has spaces between the moves. They may be numbered, as in
            `1. D4`, and the last may be `resign`.
          oneOf:
            - type: string
            - type: array
              maxItems: 10000
              items:
                oneOf:
                  - $ref: '#/components/schemas/Point'
                  - $ref: '#/components/schemas/Move'
        until: {type: integer, minimum: 0, maximum: 10000, description: Use only the first so many moves.}
        dead:
          description: >-
            One stone marks its chain, `[]` says that none are dead, and `auto` asks for detection. The default is
            the record's marks, else detection.
          oneOf:
            - $ref: '#/components/schemas/Points'
            - {type: string, examples: [auto]}
        finish:
          type: boolean
          description: >-
            First fill the neutral points and make the connections that this forces. The default is true for moves
            that stop without two passes in a game that is over but for that.
        on_illegal:
          type: string
          enum: [stop, continue]
          description: '`continue` lists every violation and replays on. The default is `stop`.'
        result: {$ref: '#/components/schemas/Result'}
        players: {$ref: '#/components/schemas/Players'}
        sgf: {$ref: '#/components/schemas/RecordFile'}

    PenaltyPoints:
      type: object
      description: The points that a referee takes from each side's total, or from a slip's margin.
      properties:
        black: {type: number, minimum: 0, multipleOf: 0.5}
        white: {type: number, minimum: 0, multipleOf: 0.5}
    Claim:
      type: object
      properties:
        dead: {$ref: '#/components/schemas/Points'}
    Case:
      description: A game, and what is said about its end.
      allOf:
        - $ref: '#/components/schemas/Game'
        - type: object
          properties:
            claims:
              type: object
              description: The stones that each side calls dead.
              properties:
                black: {$ref: '#/components/schemas/Claim'}
                white: {$ref: '#/components/schemas/Claim'}
            declared:
              type: object
              description: >-
                An end that is signed as reported, with nothing counted. The first five reasons need a `winner`.
                `forfeit` and `both_absent` are no-shows. `withdrawn` takes back the ruling in `supersedes`.
              required: [reason]
              properties:
                reason:
                  type: string
                  enum: [resignation, time, forfeit, illegal_move, count, draw, no_result, both_lose, both_win,
                         both_absent, withdrawn]
                winner: {$ref: '#/components/schemas/Color'}
                margin: {type: number, minimum: 0.5, multipleOf: 0.5, description: 'With `count`, if the slip has one.'}
            penalty_points: {$ref: '#/components/schemas/PenaltyPoints'}
            illegal_move_penalty: {type: string, enum: [forfeit, pass]}
            override:
              type: object
              description: A referee's own decision, as either the dead stones or the result.
              properties:
                dead: {$ref: '#/components/schemas/Points'}
                result: {$ref: '#/components/schemas/Result'}

    Position:
      type: object
      required: [board, to_play, move_number, last_move, captures, forbidden]
      properties:
        board: {$ref: '#/components/schemas/Board'}
        to_play: {$ref: '#/components/schemas/Color'}
        move_number: {type: integer, description: 'How many moves have been played, passes included.'}
        last_move:
          oneOf:
            - $ref: '#/components/schemas/Move'
            - type: 'null'
        captures: {$ref: '#/components/schemas/Captures'}
        forbidden: {$ref: '#/components/schemas/Points'}
    Violation:
      type: object
      required: [move_number, color, point, reason, repeats_move, message]
      properties:
        move_number: {type: integer, minimum: 1}
        color: {$ref: '#/components/schemas/Color'}
        point: {$ref: '#/components/schemas/Point'}
        reason: {type: string, enum: [occupied, off_board, out_of_turn, suicide, ko, superko]}
        repeats_move:
          type: [integer, 'null']
          description: The move after which the board stood the same; 0 is the start.
        message: {type: string}
    FirstViolation:
      oneOf:
        - $ref: '#/components/schemas/Violation'
        - type: 'null'
    Warning:
      type: object
      required: [code, message, points]
      properties:
        code: {type: string}
        message: {type: string}
        points: {$ref: '#/components/schemas/Points'}
    Terms:
      type: object
      required: [rules, size, komi, handicap]
      properties:
        rules: {$ref: '#/components/schemas/Rules'}
        size: {$ref: '#/components/schemas/Size'}
        komi: {type: number}
        handicap: {type: integer}
        penalty_points: {$ref: '#/components/schemas/PenaltyPoints'}
    Replay:
      allOf:
        - $ref: '#/components/schemas/Terms'
        - type: object
          required: [violations, cycles, warnings]
          properties:
            violations:
              type: array
              items: {$ref: '#/components/schemas/Violation'}
            cycles:
              type: array
              description: Legal moves, from `move_number` to `last_move`, that keep bringing back earlier boards.
              items:
                type: object
                required: [move_number, repeats_move, last_move]
                properties:
                  move_number: {type: integer}
                  repeats_move: {type: integer}
                  last_move: {type: integer}
            warnings:
              type: array
              items: {$ref: '#/components/schemas/Warning'}
    Validation:
      allOf:
        - type: object
          required: [legal, violation, position, players]
          properties:
            players: {$ref: '#/components/schemas/Players'}
            legal: {type: boolean}
            violation: {$ref: '#/components/schemas/FirstViolation'}
            position: {$ref: '#/components/schemas/Position'}
        - $ref: '#/components/schemas/Replay'

    Decision:
      type: object
      required: [result, winner, margin]
      properties:
        result: {$ref: '#/components/schemas/Result'}
        winner: {$ref: '#/components/schemas/ColorOrNobody'}
        margin: {type: [number, 'null'], description: In points; null unless the result is a count.}
    ResultCodes:
      type: object
      description: The result as pairing programs and rating lists spell it; null where one has no code.
      required: [opengotha, pairgoth, egf]
      properties:
        opengotha: {type: [string, 'null']}
        pairgoth: {type: [string, 'null'], description: 'There `0` means that both lose, not a draw.'}
        egf:
          type: object
          description: '`+`, `-` or `=`, and then `!` for a result by default.'
          properties:
            black: {type: [string, 'null']}
            white: {type: [string, 'null']}
    AreaTally:
      type: object
      required: [stones, territory, total]
      properties:
        stones: {type: integer}
        territory: {type: integer}
        komi: {type: number, description: White only.}
        handicap_compensation: {type: integer, description: White only.}
        total: {type: number}
    TerritoryTally:
      type: object
      required: [territory, prisoners, dead_stones, pass_stones, total, filled_in]
      properties:
        territory: {type: integer}
        prisoners: {type: integer, description: Stones that this side captured in play.}
        dead_stones: {type: integer, description: The opponent's dead stones.}
        pass_stones: {type: integer}
        komi: {type: number, description: White only.}
        total: {type: number}
        filled_in: {type: number, description: The territory once the opponent has filled it with prisoners.}
    Counts:
      type: object
      required: [area, territory]
      properties:
        area:
          allOf:
            - $ref: '#/components/schemas/Decision'
            - type: object
              required: [black, white, half_count]
              properties:
                black: {$ref: '#/components/schemas/AreaTally'}
                white: {$ref: '#/components/schemas/AreaTally'}
                half_count:
                  type: object
                  description: The Chinese announcement, in stones, such as 185 against a par of 184.25.
                  required: [black, par, margin]
                  properties:
                    black: {type: number}
                    par: {type: number}
                    margin: {type: number}
        territory:
          allOf:
            - $ref: '#/components/schemas/Decision'
            - type: object
              required: [black, white]
              properties:
                black: {$ref: '#/components/schemas/TerritoryTally'}
                white: {$ref: '#/components/schemas/TerritoryTally'}
    Group:
      type: object
      required: [stones, color, status, basis, confidence]
      properties:
        stones: {$ref: '#/components/schemas/Points'}
        color: {$ref: '#/components/schemas/Color'}
        status: {type: string, enum: [alive, dead, seki, unsettled]}
        basis: {type: string, enum: [proof, search, model, agreed, referee]}
        confidence: {type: number, minimum: 0, maximum: 1}
    Doubts:
      type: array
      description: >-
        Each other way in which the same input could fairly be read or played. Absent only from a ruling that release
        1.0.0 issued.
      items: {$ref: '#/components/schemas/Doubt'}
    Doubt:
      type: object
      required: [code, message, points, result, line, decisive]
      properties:
        code:
          type: string
          enum: [group, remaining_move, open_border, unfinished, komi, rules, captures, recorded_end, illegal_move]
        message: {type: string}
        points: {$ref: '#/components/schemas/Points'}
        result: {type: [string, 'null'], description: The result on this reading; null if it cannot be counted.}
        line:
          $ref: '#/components/schemas/Moves'
          description: The play that shows it, if search found one.
        decisive: {type: boolean, description: 'It changes the winner, alone or with the other decisive doubts.'}
    Score:
      allOf:
        - $ref: '#/components/schemas/Decision'
        - type: object
          required: [certain, counts, board, ownership, dead, dead_source, seki, doubtful, open, finishing_moves, codes]
          properties:
            certain:
              type: boolean
              description: The doubts, alone and together, leave the winner as it is.
            doubts: {$ref: '#/components/schemas/Doubts'}
            counts: {$ref: '#/components/schemas/Counts'}
            board: {$ref: '#/components/schemas/Board'}
            ownership:
              type: array
              description: >-
                Rows of `B`, `W` and `.`: living stones and territory in the deciding count, after any finishing moves.
              items: {type: string}
            dead: {$ref: '#/components/schemas/Points'}
            dead_source: {type: string, enum: [given, record, detected, none]}
            seki: {$ref: '#/components/schemas/Points'}
            doubtful:
              type: array
              items: {$ref: '#/components/schemas/Group'}
            open:
              $ref: '#/components/schemas/Points'
              description: Where points are still to be played for.
            finishing_moves: {$ref: '#/components/schemas/Moves'}
            codes: {$ref: '#/components/schemas/ResultCodes'}
        - $ref: '#/components/schemas/Replay'

    Estimate:
      allOf:
        - type: object
          required: [note, lead, black_wins, counted, ownership, dead, position, warnings, model]
          properties:
            note: {type: string, description: Says that it is an estimate.}
            lead: {type: number, description: 'Black''s expected final margin, with komi and prisoners.'}
            black_wins: {type: number, minimum: 0, maximum: 1, description: The chance of it; a draw counts as a half.}
            counted:
              type: boolean
              description: The game is over and its count is certain, so the other members are that count's.
            ownership:
              type: array
              description: Rows from the top, with each point's expected owner from 100 (Black) to -100 (White).
              items:
                type: array
                items: {type: integer, minimum: -100, maximum: 100}
            dead: {$ref: '#/components/schemas/Points'}
            position: {$ref: '#/components/schemas/Position'}
            warnings:
              type: array
              items: {$ref: '#/components/schemas/Warning'}
            model: {type: string}
        - $ref: '#/components/schemas/Terms'

    Outcome:
      allOf:
        - $ref: '#/components/schemas/Decision'
        - type: object
          required: [reason, certain, to_play, codes]
          properties:
            reason:
              type: string
              enum: [count, capture, resignation, time, forfeit, illegal_move, no_result, both_lose, both_win, play_on,
                     draw, both_absent, withdrawn, aborted, unknown]
            certain: {type: boolean}
            to_play:
              $ref: '#/components/schemas/ColorOrNobody'
              description: With `play_on`, who moves first.
            codes: {$ref: '#/components/schemas/ResultCodes'}
    Dispute:
      allOf:
        - $ref: '#/components/schemas/Group'
        - type: object
          required: [called_dead_by, counted_dead, by_ko, line, other_line, message]
          properties:
            called_dead_by:
              type: array
              items: {$ref: '#/components/schemas/Color'}
            counted_dead: {type: boolean}
            by_ko: {type: boolean, description: It is unsettled because a ko decides it.}
            line:
              $ref: '#/components/schemas/Moves'
              description: Where search decides, the losing side's best try and its answer.
            other_line:
              $ref: '#/components/schemas/Moves'
              description: For an unsettled group, the play when its owner starts.
            message: {type: [string, 'null']}
    Verdict:
      description: What the referee found.
      allOf:
        - type: object
          required: [outcome, score, violation, position, disputes, claim_results, reviewed_result, recorded, found,
                     needs_person, explanation, engine]
          properties:
            outcome: {$ref: '#/components/schemas/Outcome'}
            score:
              description: Null if the game was not counted.
              oneOf:
                - $ref: '#/components/schemas/Score'
                - type: 'null'
            doubts: {$ref: '#/components/schemas/Doubts'}
            priority: {type: integer, description: 'How badly an auditor should look at it: 0 if not at all, and higher is worse.'}
            violation: {$ref: '#/components/schemas/FirstViolation'}
            position: {$ref: '#/components/schemas/Position'}
            disputes:
              type: array
              items: {$ref: '#/components/schemas/Dispute'}
            claim_results:
              type: object
              description: The count under each side's claim.
              required: [black, white, winner_depends]
              properties:
                black: {type: [string, 'null']}
                white: {type: [string, 'null']}
                winner_depends: {type: boolean}
            reviewed_result:
              type: [string, 'null']
              description: The count as the service would mark it, where an agreed list stands against that.
            recorded:
              type: object
              description: The recorded result against the recount.
              required: [result, verdict, likely_causes]
              properties:
                result: {type: [string, 'null']}
                verdict: {type: string, enum: [agrees, margin_differs, winner_differs, not_checkable]}
                likely_causes:
                  type: array
                  description: Each reproduces the recorded figure.
                  items: {$ref: '#/components/schemas/Warning'}
            found:
              type: [object, 'null']
              description: After a referee's override, what the service itself found.
              required: [outcome, dead]
              properties:
                outcome: {$ref: '#/components/schemas/Outcome'}
                dead: {$ref: '#/components/schemas/Points'}
            needs_person: {type: [string, 'null'], description: Why a director should look at this game.}
            explanation:
              type: array
              description: Sentences to read aloud.
              items: {type: string}
            engine:
              type: object
              required: [version, model]
              properties:
                version: {type: string}
                model: {type: string}
        - $ref: '#/components/schemas/Replay'

    Problem:
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          enum: [bad_request, bad_json, unknown_field, bad_value, bad_point, unknown_rules, bad_setup, bad_dead,
                 bad_record, bad_charset, several_games, illegal_move, too_large, limit_exceeded, unauthorized,
                 forbidden, not_found, method_not_allowed, not_acceptable, unsupported_encoding, stale, wrong_phase,
                 superseded, conflict, idempotency_mismatch, not_verified, rate_limited, busy, store_unavailable,
                 store_full, no_memory, system]
        detail: {type: string, description: What to change.}
        pointer: {type: string, description: A JSON pointer into the game or body.}
        move_number: {type: integer}
        line: {type: integer}
        violation: {$ref: '#/components/schemas/Violation'}
    Role: {type: string, enum: [admin, referee, client, auditor]}
    Key:
      type: object
      required: [id, role, name, created_at, revoked_at, replaces]
      properties:
        id: {type: string, description: Not secret. Rulings name the key that asked for them by it.}
        role: {$ref: '#/components/schemas/Role'}
        name: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
        revoked_at: {type: [string, 'null'], format: date-time}
        replaces: {type: [string, 'null'], description: The key that it was made to replace.}
    RulingToken:
      type: string
      description: >-
        A bearer for `GET /v1/rulings/{id}` on this ruling and those that replace it, and for nothing else. It is
        `ruling_`, the ruling's id, `_` and a secret.
    Ruling:
      allOf:
        - type: object
          required: [id, sequence, issued_at, issued_by, reference, game, players, supersedes, grounds, superseded_by,
                     current, conflicts_with, receipt]
          properties:
            id: {type: string}
            sequence: {type: integer, description: 'Its place in the log, from 1.'}
            issued_at: {type: string, format: date-time}
            issued_by:
              type: object
              required: [key, role]
              properties:
                key: {type: [string, 'null'], description: The key's id; null for a seat token or the service.}
                role: {type: string, enum: [admin, referee, client, seat, service]}
            reference: {type: [string, 'null']}
            game: {type: [string, 'null'], description: The stored game that it ends.}
            players: {$ref: '#/components/schemas/Players'}
            supersedes: {type: [string, 'null'], description: The ruling that it corrects.}
            grounds: {type: [string, 'null']}
            superseded_by: {type: [string, 'null'], description: The ruling that corrects it.}
            current: {type: string, description: 'The ruling that now stands: its last correction, or itself.'}
            conflicts_with:
              type: array
              items: {type: string}
              description: >-
                The other rulings that stand for the same reference and the same two players with a different result,
                oldest first, as far as you may see them. Correct or withdraw one.
            receipt: {type: string, description: A compact JWS (EdDSA). See docs/auditing.md.}
            unlisted:
              type: object
              description: How many more there are, where `violations` or `cycles` has only the first 20.
              properties:
                violations: {type: integer}
                cycles: {type: integer}
        - $ref: '#/components/schemas/Verdict'
    Phase: {type: string, enum: [placing, playing, marking, finished]}
    Command:
      type: object
      properties:
        version: {type: integer, minimum: 1, description: The version that you saw; 409 if what the command is about has changed.}
        color:
          description: The seat that a key acts for. A seat token needs none.
          $ref: '#/components/schemas/Color'
    SeatFlags:
      type: object
      required: [black, white]
      properties:
        black: {type: boolean}
        white: {type: boolean}
    Seconds: {type: number, minimum: 0, maximum: 31622400}
    TimeControl:
      type: object
      description: >-
        `absolute` has `main`; `simple` has `period`; `fischer` has `main`, `increment` and perhaps `max`; `byoyomi`
        has `main`, `period` and `periods`; `canadian` has `main`, `period` and `stones`.
      required: [system]
      properties:
        system: {type: string, enum: [absolute, simple, fischer, byoyomi, canadian]}
        main: {$ref: '#/components/schemas/Seconds'}
        increment: {$ref: '#/components/schemas/Seconds'}
        max: {$ref: '#/components/schemas/Seconds'}
        period: {$ref: '#/components/schemas/Seconds'}
        periods: {type: integer, minimum: 1, maximum: 1000}
        stones: {type: integer, minimum: 1, maximum: 1000}
    PlayerClock:
      type: [object, "null"]
      description: What is left at `now`, in seconds. `main` runs first. Null if the game has no time control.
      required: [main]
      properties:
        main: {type: number}
        period: {type: number, description: Of the current period.}
        periods: {type: integer, description: The current one included.}
        stones: {type: integer, description: To be played in the current period.}
    Clock:
      type: object
      required: [running, now, deadline, black, white]
      properties:
        running: {$ref: '#/components/schemas/ColorOrNobody'}
        now: {type: string, format: date-time}
        deadline:
          type: [string, "null"]
          format: date-time
          description: When the flag falls, the game is aborted or marking ends. Count down `deadline` less `now`.
        black: {$ref: '#/components/schemas/PlayerClock'}
        white: {$ref: '#/components/schemas/PlayerClock'}
    WaitingFor:
      type: array
      description: Who has to move, or to answer a request to undo or the marks.
      items: {$ref: '#/components/schemas/Color'}
    Conditions:
      type: object
      properties:
        time_control: {oneOf: [{$ref: '#/components/schemas/TimeControl'}, {type: "null"}]}
        start_time: {type: [number, "null"]}
        marking_time: {type: [number, "null"]}
        estimates: {type: boolean}
    GameSummary:
      type: object
      required: [id, version, phase, reference, players, created_at, updated_at, outcome, waiting_for, needs_referee]
      properties:
        id: {type: string}
        version: {type: integer, description: The number of events so far.}
        phase: {$ref: '#/components/schemas/Phase'}
        reference: {type: [string, "null"]}
        players: {$ref: '#/components/schemas/Players'}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
        outcome:
          description: The one that stands, after any appeal.
          oneOf: [{$ref: '#/components/schemas/Outcome'}, {type: "null"}]
        waiting_for: {$ref: '#/components/schemas/WaitingFor'}
        needs_referee: {type: boolean, description: "An adjudication was not certain, and play did not resume."}
    GameState:
      allOf:
        - {$ref: '#/components/schemas/GameSummary'}
        - {$ref: '#/components/schemas/Conditions'}
        - type: object
          required:
            [rules, size, komi, handicap, position, moves, undo, offers_no_result, dead, accepted, resumptions_left,
             unsettled, paused, clock, score, ruling]
          properties:
            rules: {$ref: '#/components/schemas/Rules'}
            size: {$ref: '#/components/schemas/Size'}
            komi: {type: number}
            handicap: {type: integer}
            position:
              allOf:
                - {$ref: '#/components/schemas/Position'}
                - type: object
                  required: [captured, stones_to_place]
                  properties:
                    captured:
                      description: The stones that the last move took.
                      $ref: '#/components/schemas/Points'
                    stones_to_place: {type: integer, description: Free handicap stones that Black has yet to place.}
            moves: {$ref: '#/components/schemas/Moves'}
            undo:
              type: [object, "null"]
              description: An open request to undo.
              required: [color, to_move_number]
              properties:
                color: {$ref: '#/components/schemas/Color'}
                to_move_number: {type: integer}
            offers_no_result: {$ref: '#/components/schemas/SeatFlags'}
            dead: {$ref: '#/components/schemas/Points'}
            accepted: {$ref: '#/components/schemas/SeatFlags'}
            resumptions_left:
              type: object
              required: [black, white]
              properties:
                black: {type: integer}
                white: {type: integer}
            unsettled:
              description: The stones or open points on which an adjudication was not certain.
              $ref: '#/components/schemas/Points'
            paused: {type: boolean}
            clock: {oneOf: [{$ref: '#/components/schemas/Clock'}, {type: "null"}]}
            score:
              description: The running count while marking, and the ruling's count afterwards.
              oneOf: [{$ref: '#/components/schemas/Score'}, {type: "null"}]
            ruling:
              description: The one that stands. An aborted game has none.
              oneOf: [{$ref: '#/components/schemas/Ruling'}, {type: "null"}]
    NewGame:
      allOf:
        - {$ref: '#/components/schemas/GameState'}
        - type: object
          required: [tokens, warnings]
          properties:
            tokens:
              type: object
              required: [black, white, spectator]
              properties:
                black: {type: string}
                white: {type: string}
                spectator: {type: string}
            warnings: {type: array, items: {$ref: '#/components/schemas/Warning'}}
    FeedItem:
      allOf:
        - type: object
          required: [cursor, game, reference, players]
          properties:
            cursor: {type: integer, format: int64}
            game: {type: [string, "null"]}
            reference: {type: [string, "null"]}
            players: {$ref: '#/components/schemas/Players'}
        - oneOf:
            - {$ref: '#/components/schemas/GameEvent'}
            - type: object
              required: [type, at, ruling, sequence, supersedes, outcome]
              properties:
                type: {type: string, enum: [ruling]}
                at: {type: string, format: date-time}
                ruling: {type: string, description: Its id.}
                sequence: {type: integer}
                supersedes: {type: [string, "null"]}
                outcome: {$ref: '#/components/schemas/Outcome'}
    GameEvent:
      type: object
      allOf: [{$ref: '#/components/schemas/Conditions'}]
      description: Besides the four required members, each type has those that describe it.
      required: [version, type, at, actor]
      properties:
        version: {type: integer}
        type:
          type: string
          enum:
            [created, moved, undo_requested, undo_declined, undone, stopped, marked, accepted, unsettled, resumed,
             no_result_offered, finished, corrected, paused, unpaused]
        at: {type: string, format: date-time}
        actor:
          type: object
          required: [role, color, key]
          properties:
            role: {type: string, enum: [seat, host, referee, service], description: "`host` is the key that created the game."}
            color: {$ref: '#/components/schemas/ColorOrNobody'}
            key: {type: [string, "null"], description: The id of the key.}
        rules: {$ref: '#/components/schemas/Rules'}
        size: {$ref: '#/components/schemas/Size'}
        komi: {type: number}
        handicap: {type: integer}
        board: {$ref: '#/components/schemas/Board'}
        captures: {$ref: '#/components/schemas/Captures'}
        moves: {$ref: '#/components/schemas/Moves'}
        to_play: {$ref: '#/components/schemas/Color'}
        move: {$ref: '#/components/schemas/Point'}
        move_number: {type: integer}
        to_move_number: {type: integer}
        dead: {$ref: '#/components/schemas/Points'}
        unsettled: {$ref: '#/components/schemas/Points'}
        outcome: {$ref: '#/components/schemas/Outcome'}
        ruling: {type: [string, "null"], description: The id of the ruling; null if the game was aborted.}
        waiting_for: {$ref: '#/components/schemas/WaitingFor'}
        clock: {$ref: '#/components/schemas/Clock'}
        state: {$ref: '#/components/schemas/GameState'}
