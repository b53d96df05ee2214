openapi: 3.0.3
info:
  title: Afterword API
  version: '1'
  description: Reviews that are read, and suggestions with reasons. Make a token in
    Settings.
paths:
  /api/v1/analyse/:
    post:
      operationId: analyse_text
      description: Nothing is stored.
      summary: Analyse text
      tags:
      - analyse
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TextRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reading'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/attribute-types/:
    get:
      operationId: list_attribute_types
      summary: List attribute types
      parameters:
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        required: true
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      tags:
      - attribute-types
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfAttributeType'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: add_attribute_type
      summary: Add attribute type
      tags:
      - attribute-types
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAttributeTypeRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttributeType'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/attribute-types/{id}/:
    patch:
      operationId: change_attribute_type
      summary: Change attribute type
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - attribute-types
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedAttributeTypeRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttributeType'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/attributes/:
    get:
      operationId: list_attribute_values
      description: A value is made by giving it to an item.
      summary: List attribute values
      parameters:
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      - in: query
        name: q
        schema:
          type: string
          default: ''
          maxLength: 200
        description: A person or place.
      - in: query
        name: type
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      tags:
      - attributes
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfValue'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/attributes/{id}/:
    patch:
      operationId: rename_attribute_value
      summary: Rename attribute value
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - attributes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedValueRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Value'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/catalogues/:
    get:
      operationId: list_catalogues
      summary: List catalogues
      tags:
      - catalogues
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfCatalogue'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/categories/:
    get:
      operationId: list_categories
      description: In the order of the tree, so a parent comes before its children.
      summary: List categories
      parameters:
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        required: true
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      tags:
      - categories
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfCategory'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: add_category
      summary: Add category
      tags:
      - categories
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCategoryRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Category'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/categories/{id}/:
    patch:
      operationId: change_category
      summary: Change category
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - categories
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCategoryChangeRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Category'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: delete_category
      description: With an heir, this is a merge.
      summary: Delete category
      parameters:
      - in: query
        name: heir
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The category that gets its items and its subcategories.
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - categories
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/items/:
    get:
      operationId: list_items
      summary: List items
      parameters:
      - in: query
        name: after
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
        description: 'For an order by id: the last id already seen. `next` sets it.'
      - in: query
        name: attributes
        schema:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 6
        description: Ids of values, all required.
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        description: Filters, and the order `you`, need it.
      - in: query
        name: category
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: It includes all below it.
      - in: query
        name: decade
        schema:
          type: integer
          maximum: 9999
          minimum: 0
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: It finds the best 240 matches at most.
      - in: query
        name: rating
        schema:
          enum:
          - '4.5'
          - '4'
          - '3.5'
          - '3'
          type: string
          x-spec-enum-id: d1733e96a8fd3aa7
          minLength: 1
        description: |-
          The least average.

          * `4.5` - 4.5
          * `4` - 4
          * `3.5` - 3.5
          * `3` - 3
      - in: query
        name: sort
        schema:
          enum:
          - reviewed
          - best
          - you
          - newest
          - title
          - id
          type: string
          x-spec-enum-id: c2cfcdd29175baa1
          minLength: 1
        description: |-
          By default the best match, or the most reviewed. Pages by `id` never shift.

          * `reviewed` - reviewed
          * `best` - best
          * `you` - you
          * `newest` - newest
          * `title` - title
          * `id` - id
      tags:
      - items
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfItemCard'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: add_item
      summary: Add item
      tags:
      - items
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewItemRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Item'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/items/{id}/:
    get:
      operationId: get_item
      summary: Get item
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - items
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Item'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: change_item
      description: To take an item down, unpublish it.
      summary: Change item
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - items
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedItemChangeRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Item'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/items/{id}/opinions/:
    get:
      operationId: get_praise_and_criticism
      summary: Get praise and criticism
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - items
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Summary'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/items/{id}/opinions/sentences/:
    get:
      operationId: list_sentences
      description: The sentences behind one count of praise or criticism.
      summary: List sentences
      parameters:
      - in: query
        name: feature
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A topic’s key.
        required: true
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      - in: query
        name: polarity
        schema:
          enum:
          - positive
          - negative
          type: string
          x-spec-enum-id: 035346a59ee41ba8
          minLength: 1
        description: |-
          * `positive` - positive
          * `negative` - negative
        required: true
      tags:
      - items
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfQuote'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/items/{id}/similar/:
    get:
      operationId: list_similar_items
      summary: List similar items
      parameters:
      - in: query
        name: by
        schema:
          enum:
          - fans
          - praise
          type: string
          x-spec-enum-id: 5d4a115659a6affc
          default: fans
          minLength: 1
        description: |-
          Liked by the same people, or praised for the same things.

          * `fans` - fans
          * `praise` - praise
      - in: query
        name: exclude
        schema:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 500
        description: Items to leave out. The list refills.
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      - in: query
        name: n
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 10
      tags:
      - items
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfSuggestion'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/items/facets/:
    get:
      operationId: count_facets
      description: What each further filter would leave.
      summary: Count facets
      parameters:
      - in: query
        name: attributes
        schema:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 6
        description: Ids of values, all required.
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        required: true
      - in: query
        name: category
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: It includes all below it.
      - in: query
        name: decade
        schema:
          type: integer
          maximum: 9999
          minimum: 0
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: It finds the best 240 matches at most.
      - in: query
        name: rating
        schema:
          enum:
          - '4.5'
          - '4'
          - '3.5'
          - '3'
          type: string
          x-spec-enum-id: d1733e96a8fd3aa7
          minLength: 1
        description: |-
          The least average.

          * `4.5` - 4.5
          * `4` - 4
          * `3.5` - 3.5
          * `3` - 3
      tags:
      - items
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Facets'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/delete/:
    post:
      operationId: delete_account
      summary: Delete account
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/interests/:
    get:
      operationId: get_interests
      summary: Get interests
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Picks'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    put:
      operationId: set_interests
      description: They steer suggestions until the member likes something.
      summary: Set interests
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PicksRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/not-interested/:
    get:
      operationId: list_not_interested
      summary: List not interested
      parameters:
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfItemCard'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/not-interested/{id}/:
    put:
      operationId: say_not_interested
      summary: Say not interested
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: undo_not_interested
      summary: Undo not interested
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/proposals/:
    get:
      operationId: list_proposals
      summary: List proposals
      parameters:
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfProposal'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: propose_item
      summary: Propose item
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProposalRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/starters/:
    get:
      operationId: list_starters
      description: Varied, well-known items for a new member to rate.
      summary: List starters
      parameters:
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfItemCard'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/taste/:
    get:
      operationId: get_taste
      summary: Get taste
      parameters:
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Taste'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/taste/suggestions/:
    get:
      operationId: suggest_by_praise
      description: Items that others praise for what the member often praises.
      summary: Suggest by praise
      parameters:
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfSuggestion'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/to-see/:
    get:
      operationId: list_to_see
      summary: List to see
      parameters:
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfItemCard'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/to-see/{id}/:
    put:
      operationId: add_to_see
      summary: Add to see
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: remove_from_to_see
      summary: Remove from to see
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/tokens/:
    get:
      operationId: list_tokens
      summary: List tokens
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfToken'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: make_token
      summary: Make token
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/me/tokens/{id}/:
    delete:
      operationId: revoke_token
      summary: Revoke token
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/members/:
    get:
      operationId: find_member
      description: By their whole username.
      summary: Find member
      parameters:
      - in: query
        name: name
        schema:
          type: string
          minLength: 1
          maxLength: 150
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfAuthor'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/members/{id}/:
    get:
      operationId: get_profile
      summary: Get profile
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/predictions/:
    get:
      operationId: predict_stars
      description: In the order asked. An id of no published item is left out.
      summary: Predict stars
      parameters:
      - in: query
        name: items
        schema:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 200
        required: true
      tags:
      - predictions
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfPrediction'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/recommendations/:
    get:
      operationId: suggest
      description: For the member, or for anybody who sends `liked`.
      summary: Suggest
      parameters:
      - in: query
        name: catalogue
        schema:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        required: true
      - in: query
        name: category
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: city
        schema:
          type: string
          minLength: 1
          maxLength: 200
      - in: query
        name: exclude
        schema:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 500
        description: Items to leave out. The list refills.
      - in: query
        name: liked
        schema:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 50
        description: Suggest for somebody who likes just these.
      - in: query
        name: model
        schema:
          enum:
          - blend
          - farams
          - clare
          type: string
          x-spec-enum-id: 6637d1fcc15fbcfe
          minLength: 1
        description: |-
          It answers alone, with no fallback.

          * `blend` - blend
          * `farams` - farams
          * `clare` - clare
      - in: query
        name: n
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 10
      - in: query
        name: near
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: An item.
      - in: query
        name: new_only
        schema:
          type: boolean
          default: false
        description: Only items that nobody has reviewed.
      - in: query
        name: start
        schema:
          type: integer
          maximum: 480
          minimum: 0
          default: 0
        description: How many to skip.
      tags:
      - recommendations
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListOfSuggestion'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/reviews/:
    get:
      operationId: list_reviews
      summary: List reviews
      parameters:
      - in: query
        name: after
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
        description: 'For an order by id: the last id already seen. `next` sets it.'
      - in: query
        name: feature
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: A topic’s key. It needs `item`.
      - in: query
        name: item
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: member
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      - in: query
        name: q
        schema:
          type: string
          minLength: 1
          maxLength: 200
      - in: query
        name: sort
        schema:
          enum:
          - -id
          - id
          - helpful
          - newest
          - highest
          - lowest
          - you
          type: string
          x-spec-enum-id: d22e256c42778925
          default: -id
          minLength: 1
        description: |-
          Pages by `id` never shift. The named orders need `item`, or but for `you`, `member`.

          * `-id` - -id
          * `id` - id
          * `helpful` - helpful
          * `newest` - newest
          * `highest` - highest
          * `lowest` - lowest
          * `you` - you
      - in: query
        name: stars
        schema:
          type: number
          format: double
          maximum: 5
          minimum: 0.5
        description: It needs `item`.
      - in: query
        name: worded
        schema:
          type: boolean
          default: false
        description: Leave out ratings that have no words.
      tags:
      - reviews
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfReview'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: save_review
      description: A member has one review of an item, so this also edits. What is
        left out stays.
      summary: Save review
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReviewRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/reviews/{id}/:
    get:
      operationId: get_review
      summary: Get review
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - reviews
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: change_review
      summary: Change review
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWordsRequest'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: delete_review
      summary: Delete review
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - reviews
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/reviews/{id}/report/:
    put:
      operationId: report_review
      summary: Report review
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ComplaintRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/reviews/{id}/revisions/:
    get:
      operationId: list_earlier_words
      summary: List earlier words
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      - in: query
        name: page
        schema:
          type: integer
          maximum: 1000000
          minimum: 1
          default: 1
      - in: query
        name: page_size
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
      tags:
      - reviews
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PageOfRevision'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/reviews/{id}/vote/:
    put:
      operationId: vote_helpful
      summary: Vote helpful
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - reviews
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: take_back_vote
      summary: Take back vote
      parameters:
      - in: path
        name: id
        schema:
          type: integer
          minimum: 1
        required: true
      tags:
      - reviews
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /api/v1/session/:
    get:
      operationId: get_session
      summary: Get session
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standing'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: sign_in
      description: For a browser. Failures count against the same limits as on the
        sign-in page.
      summary: Sign in
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CredentialsRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standing'
          description: ''
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '411':
          description: The body came in chunks.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '413':
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '415':
          description: The body is not JSON.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: sign_out
      summary: Sign out
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        '414':
          description: The address has over 8,000 characters. The web server itself
            says so.
          content:
            text/html:
              schema:
                type: string
        '400':
          description: The request is wrong, and `fields` says where.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: It needs a member, or the token is not valid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: This member may not, or the CSRF token is missing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: There is no such thing that this member may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: It cannot be done as things stand.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '429':
          description: Too many requests. Wait for `Retry-After` seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
components:
  schemas:
    Analysis:
      type: object
      properties:
        rating:
          type: number
          format: double
          nullable: true
          description: Inferred stars; null if there is no basis.
        confidence:
          type: number
          format: double
          nullable: true
          description: Of being within half a star.
        opinions:
          type: array
          items:
            $ref: '#/components/schemas/Opinion'
      required:
      - confidence
      - opinions
      - rating
    AttributeType:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        slug:
          type: string
          readOnly: true
          description: Also its column in items.csv.
          pattern: ^[-\w]+$
        name:
          type: string
          description: 'In the singular: Director'
          maxLength: 50
        is_facet:
          type: boolean
          title: Filter
          description: Offer it as a filter, and ask for it when an item is proposed.
        is_name:
          type: boolean
          title: People
          description: Its values are people, whom reviews praise or criticise by
            name.
        for_cold_start:
          type: boolean
          title: Cold start
          description: Use it to suggest items that nobody has rated.
        most_values:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: How many of an item's values cold start uses.
        is_ordered:
          type: boolean
          title: Ordered
          description: The first values matter most, as in a cast; else the rarest
            do.
      required:
      - id
      - name
      - slug
    Author:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        origin:
          type: string
          description: local, imported or simulated
        url:
          type: string
          readOnly: true
      required:
      - id
      - name
      - origin
      - url
    Bar:
      type: object
      properties:
        stars:
          type: number
          format: double
        count:
          type: integer
      required:
      - count
      - stars
    Catalogue:
      type: object
      properties:
        slug:
          type: string
        name:
          type: string
        word:
          type: string
          description: What one item is called.
        star_step:
          type: number
          format: double
        url:
          type: string
          readOnly: true
      required:
      - name
      - slug
      - star_step
      - url
      - word
    Category:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        parent:
          type: integer
          nullable: true
        depth:
          type: integer
        item_count:
          type: integer
          description: Of published items in it or below it.
      required:
      - depth
      - id
      - item_count
      - name
      - parent
    Chance:
      type: object
      properties:
        stars:
          type: number
          format: double
        probability:
          type: number
          format: double
      required:
      - probability
      - stars
    ComplaintRequest:
      type: object
      properties:
        reason:
          enum:
          - spam
          - abuse
          - spoiler
          - other
          type: string
          description: |-
            * `spam` - Spam or advertising
            * `abuse` - Abuse or hatred
            * `spoiler` - A spoiler that is not marked
            * `other` - Something else
          x-spec-enum-id: 50d1925efdf10b4b
        note:
          type: string
          maxLength: 500
      required:
      - reason
    Count:
      type: object
      properties:
        value:
          type: string
          description: What the filter takes.
        name:
          type: string
        count:
          type: integer
      required:
      - count
      - name
      - value
    CredentialsRequest:
      type: object
      properties:
        password:
          type: string
          minLength: 1
          maxLength: 4096
        username:
          type: string
          minLength: 1
          maxLength: 150
      required:
      - password
      - username
    Facet:
      type: object
      properties:
        filter:
          enum:
          - category
          - attributes
          - decade
          - rating
          type: string
          description: |-
            * `category` - category
            * `attributes` - attributes
            * `decade` - decade
            * `rating` - rating
          x-spec-enum-id: e1e998028bcdf26d
        name:
          type: string
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Count'
      required:
      - choices
      - filter
      - name
    Facets:
      type: object
      properties:
        count:
          type: integer
        facets:
          type: array
          items:
            $ref: '#/components/schemas/Facet'
      required:
      - count
      - facets
    Item:
      type: object
      properties:
        id:
          type: integer
        catalogue:
          type: string
        title:
          type: string
        year:
          type: integer
          nullable: true
        url:
          type: string
          readOnly: true
        cover:
          type: string
          readOnly: true
        average:
          type: number
          format: double
          nullable: true
          description: Of stated stars, from three ratings.
        rating_count:
          type: integer
        review_count:
          type: integer
        slug:
          type: string
        description:
          type: string
        latitude:
          type: number
          format: double
          nullable: true
        longitude:
          type: number
          format: double
          nullable: true
        imdb_id:
          type: string
        tmdb_id:
          type: string
        is_published:
          type: boolean
        categories:
          type: array
          items:
            $ref: '#/components/schemas/Named'
        attributes:
          type: array
          items:
            $ref: '#/components/schemas/Value'
        histogram:
          type: array
          items:
            $ref: '#/components/schemas/Bar'
      required:
      - attributes
      - average
      - catalogue
      - categories
      - cover
      - description
      - histogram
      - id
      - imdb_id
      - is_published
      - latitude
      - longitude
      - rating_count
      - review_count
      - slug
      - title
      - tmdb_id
      - url
      - year
    ItemCard:
      type: object
      properties:
        id:
          type: integer
        catalogue:
          type: string
        title:
          type: string
        year:
          type: integer
          nullable: true
        url:
          type: string
          readOnly: true
        cover:
          type: string
          readOnly: true
        average:
          type: number
          format: double
          nullable: true
          description: Of stated stars, from three ratings.
        rating_count:
          type: integer
        review_count:
          type: integer
      required:
      - average
      - catalogue
      - cover
      - id
      - rating_count
      - review_count
      - title
      - url
      - year
    Leaning:
      type: object
      properties:
        category:
          $ref: '#/components/schemas/Named'
        stars:
          type: number
          format: double
        count_rated:
          type: integer
      required:
      - category
      - count_rated
      - stars
    ListOfAuthor:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Author'
      required:
      - results
    ListOfCatalogue:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Catalogue'
      required:
      - results
    ListOfItemCard:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ItemCard'
      required:
      - results
    ListOfPrediction:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Prediction'
      required:
      - results
    ListOfSuggestion:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Suggestion'
      required:
      - results
    ListOfToken:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
      required:
      - results
    Named:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
      required:
      - id
      - name
    NewAttributeTypeRequest:
      type: object
      properties:
        catalogue:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        slug:
          type: string
          minLength: 1
          description: Also its column in items.csv.
          pattern: ^[-\w]+$
          maxLength: 50
        name:
          type: string
          minLength: 1
          description: 'In the singular: Director'
          maxLength: 50
        is_facet:
          type: boolean
          title: Filter
          description: Offer it as a filter, and ask for it when an item is proposed.
        is_name:
          type: boolean
          title: People
          description: Its values are people, whom reviews praise or criticise by
            name.
        for_cold_start:
          type: boolean
          title: Cold start
          description: Use it to suggest items that nobody has rated.
        most_values:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: How many of an item's values cold start uses.
        is_ordered:
          type: boolean
          title: Ordered
          description: The first values matter most, as in a cast; else the rarest
            do.
      required:
      - catalogue
      - name
      - slug
    NewCategoryRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        parent:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          nullable: true
        catalogue:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
      required:
      - catalogue
      - name
    NewItemRequest:
      type: object
      properties:
        catalogue:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        title:
          type: string
          minLength: 1
          maxLength: 300
        year:
          type: integer
          maximum: 9223372036854775807
          minimum: -9223372036854775808
          format: int64
          nullable: true
        description:
          type: string
          maxLength: 20000
        latitude:
          type: number
          format: double
          maximum: 90
          minimum: -90
          nullable: true
        longitude:
          type: number
          format: double
          maximum: 180
          minimum: -180
          nullable: true
        imdb_id:
          type: string
          maxLength: 20
        tmdb_id:
          type: string
          maxLength: 20
        is_published:
          type: boolean
          title: Published
        slug:
          type: string
          minLength: 1
          maxLength: 120
        categories:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 1000
        attributes:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
              minLength: 1
            maxItems: 1000
          description: Values by their type’s slug. A type that is left out stays
            as it is.
      required:
      - catalogue
      - title
    NewProposalRequest:
      type: object
      properties:
        catalogue:
          type: string
          minLength: 1
          pattern: ^[-a-zA-Z0-9_]+$
        title:
          type: string
          minLength: 1
          maxLength: 300
        year:
          type: integer
        category:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description:
          type: string
        attributes:
          type: object
          additionalProperties:
            type: string
            minLength: 1
          description: One value for any type that is a filter, by its slug.
        is_no_duplicate:
          type: boolean
          default: false
          description: Send it though there are items with a similar title.
      required:
      - catalogue
      - title
    NewReviewRequest:
      type: object
      properties:
        stars:
          type: number
          format: double
          nullable: true
        title:
          type: string
          maxLength: 300
        text:
          type: string
          description: Markdown, to 20,000 characters.
        is_spoiler:
          type: boolean
        item:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      required:
      - item
    NewToken:
      type: object
      properties:
        token:
          $ref: '#/components/schemas/Token'
        secret:
          type: string
          description: It is shown only this once.
      required:
      - secret
      - token
    Opinion:
      type: object
      description: Positions count Unicode code points, in the title or the text.
      properties:
        feature:
          type: string
          description: As written; empty if none is named.
        key:
          type: string
          description: What all spellings of the feature share.
        opinion:
          type: string
        polarity:
          enum:
          - positive
          - neutral
          - negative
          type: string
          description: |-
            * `positive` - positive
            * `neutral` - neutral
            * `negative` - negative
          x-spec-enum-id: 48dffc12038642fc
        in_title:
          type: boolean
        start:
          type: integer
        end:
          type: integer
        feature_start:
          type: integer
        feature_end:
          type: integer
      required:
      - end
      - feature
      - feature_end
      - feature_start
      - in_title
      - key
      - opinion
      - polarity
      - start
    PageOfAttributeType:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/AttributeType'
      required:
      - count
      - next
      - previous
      - results
    PageOfCategory:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Category'
      required:
      - count
      - next
      - previous
      - results
    PageOfItemCard:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/ItemCard'
      required:
      - count
      - next
      - previous
      - results
    PageOfProposal:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Proposal'
      required:
      - count
      - next
      - previous
      - results
    PageOfQuote:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Quote'
      required:
      - count
      - next
      - previous
      - results
    PageOfReview:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Review'
      required:
      - count
      - next
      - previous
      - results
    PageOfRevision:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Revision'
      required:
      - count
      - next
      - previous
      - results
    PageOfValue:
      type: object
      properties:
        count:
          type: integer
        next:
          type: string
          nullable: true
        previous:
          type: string
          nullable: true
        results:
          type: array
          items:
            $ref: '#/components/schemas/Value'
      required:
      - count
      - next
      - previous
      - results
    PasswordRequest:
      type: object
      properties:
        password:
          type: string
          minLength: 1
          maxLength: 4096
      required:
      - password
    PatchedAttributeTypeRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: 'In the singular: Director'
          maxLength: 50
        is_facet:
          type: boolean
          title: Filter
          description: Offer it as a filter, and ask for it when an item is proposed.
        is_name:
          type: boolean
          title: People
          description: Its values are people, whom reviews praise or criticise by
            name.
        for_cold_start:
          type: boolean
          title: Cold start
          description: Use it to suggest items that nobody has rated.
        most_values:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: How many of an item's values cold start uses.
        is_ordered:
          type: boolean
          title: Ordered
          description: The first values matter most, as in a cast; else the rarest
            do.
    PatchedCategoryChangeRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        parent:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          nullable: true
    PatchedItemChangeRequest:
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 300
        year:
          type: integer
          maximum: 9223372036854775807
          minimum: -9223372036854775808
          format: int64
          nullable: true
        description:
          type: string
          maxLength: 20000
        latitude:
          type: number
          format: double
          maximum: 90
          minimum: -90
          nullable: true
        longitude:
          type: number
          format: double
          maximum: 180
          minimum: -180
          nullable: true
        imdb_id:
          type: string
          maxLength: 20
        tmdb_id:
          type: string
          maxLength: 20
        is_published:
          type: boolean
          title: Published
        slug:
          type: string
          minLength: 1
          maxLength: 120
        categories:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 1000
        attributes:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
              minLength: 1
            maxItems: 1000
          description: Values by their type’s slug. A type that is left out stays
            as it is.
    PatchedValueRequest:
      type: object
      properties:
        value:
          type: string
          minLength: 1
          maxLength: 200
    PatchedWordsRequest:
      type: object
      properties:
        stars:
          type: number
          format: double
          nullable: true
        title:
          type: string
          maxLength: 300
        text:
          type: string
          description: Markdown, to 20,000 characters.
        is_spoiler:
          type: boolean
    Picks:
      type: object
      properties:
        categories:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100
      required:
      - categories
    PicksRequest:
      type: object
      properties:
        categories:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 100
      required:
      - categories
    Prediction:
      type: object
      properties:
        item:
          type: integer
        predicted:
          type: number
          format: double
          nullable: true
          description: Null until the member has rated something.
        stars:
          type: number
          format: double
          nullable: true
          description: Their own.
        is_to_see:
          type: boolean
      required:
      - is_to_see
      - item
      - predicted
      - stars
    Profile:
      type: object
      properties:
        member:
          $ref: '#/components/schemas/Author'
        ratings:
          type: integer
        reviews:
          type: integer
        mean:
          type: number
          format: double
          nullable: true
        histogram:
          type: array
          items:
            $ref: '#/components/schemas/Bar'
      required:
      - histogram
      - mean
      - member
      - ratings
      - reviews
    Proposal:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        is_waiting:
          type: boolean
        is_published:
          type: boolean
      required:
      - id
      - is_published
      - is_waiting
      - name
    Quote:
      type: object
      properties:
        review:
          type: integer
        sentences:
          type: array
          items:
            type: string
      required:
      - review
      - sentences
    Reading:
      type: object
      properties:
        rating:
          type: number
          format: double
          nullable: true
          description: Inferred stars; null if there is no basis.
        confidence:
          type: number
          format: double
          nullable: true
          description: Of being within half a star.
        opinions:
          type: array
          items:
            $ref: '#/components/schemas/Opinion'
        is_english:
          type: boolean
        pref:
          type: array
          items:
            $ref: '#/components/schemas/Chance'
          description: PREF’s classes; empty if it knows none of the words.
      required:
      - confidence
      - is_english
      - opinions
      - pref
      - rating
    Review:
      type: object
      properties:
        id:
          type: integer
        stars:
          type: number
          format: double
          nullable: true
        title:
          type: string
        text:
          type: string
        is_spoiler:
          type: boolean
        url:
          type: string
          readOnly: true
        item:
          $ref: '#/components/schemas/Named'
        member:
          $ref: '#/components/schemas/Author'
        written_at:
          type: string
          format: date-time
          nullable: true
        is_edited:
          type: boolean
        is_hidden:
          type: boolean
          description: By staff. Only its author then sees it.
        helpful_count:
          type: integer
        is_voted:
          type: boolean
        analysis:
          allOf:
          - $ref: '#/components/schemas/Analysis'
          nullable: true
          description: Null until it has been read, or if it has no words.
      required:
      - analysis
      - helpful_count
      - id
      - is_edited
      - is_hidden
      - is_spoiler
      - is_voted
      - item
      - member
      - stars
      - text
      - title
      - url
      - written_at
    Revision:
      type: object
      properties:
        stars:
          type: number
          format: double
          nullable: true
        title:
          type: string
          maxLength: 300
        text:
          type: string
        written_at:
          type: string
          format: date-time
          nullable: true
    Standing:
      type: object
      properties:
        member:
          allOf:
          - $ref: '#/components/schemas/Author'
          nullable: true
        csrf_token:
          type: string
          description: A browser sends it as `X-CSRFToken` with every write.
      required:
      - csrf_token
      - member
    Suggestion:
      type: object
      properties:
        item:
          $ref: '#/components/schemas/ItemCard'
        score:
          type: number
          format: double
        reason:
          type: string
        is_personal:
          type: boolean
      required:
      - is_personal
      - item
      - reason
      - score
    Summary:
      type: object
      properties:
        praised:
          type: array
          items:
            $ref: '#/components/schemas/Topic'
        criticised:
          type: array
          items:
            $ref: '#/components/schemas/Topic'
      required:
      - criticised
      - praised
    Taste:
      type: object
      properties:
        praised:
          type: array
          items:
            $ref: '#/components/schemas/Topic'
        criticised:
          type: array
          items:
            $ref: '#/components/schemas/Topic'
        categories:
          type: array
          items:
            $ref: '#/components/schemas/Leaning'
      required:
      - categories
      - criticised
      - praised
    TextRequest:
      type: object
      properties:
        catalogue:
          type: string
          minLength: 1
          description: By default the item’s, or the first.
          pattern: ^[-a-zA-Z0-9_]+$
        item:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: So that its title and its people are recognised.
        title:
          type: string
          default: ''
          maxLength: 300
        text:
          type: string
          maxLength: 20000
      required:
      - text
    Token:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 60
        made_at:
          type: string
          format: date-time
          readOnly: true
        used_on:
          type: string
          format: date
          readOnly: true
          nullable: true
      required:
      - id
      - made_at
      - name
      - used_on
    TokenRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
      required:
      - name
    Topic:
      type: object
      properties:
        key:
          type: string
        name:
          type: string
        praise:
          type: integer
        criticism:
          type: integer
      required:
      - criticism
      - key
      - name
      - praise
    Value:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        type:
          type: string
          readOnly: true
        value:
          type: string
          maxLength: 200
      required:
      - id
      - type
      - value
    Error:
      type: object
      required:
      - code
      - message
      - fields
      properties:
        code:
          type: string
        message:
          type: string
        fields:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: sessionid
    token:
      type: http
      scheme: bearer
