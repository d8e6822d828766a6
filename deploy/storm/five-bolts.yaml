# The SentiStorm thesis's topology: a bolt for each stage. It needs a model of the sentistorm recipe.
# example.properties has the values to fill in. Flux fills in only one on each line.
name: sentiwasm-five-bolts

config:
  topology.workers: ${workers}
  topology.max.spout.pending: ${pending}
  topology.enable.message.timeouts: true
  topology.message.timeout.secs: 30
  # An idle executor sleeps at once. By default it first polls a thousand times, on cores that Node needs.
  topology.bolt.wait.progressive.level2.count: 0
  # Storm reads a component's JSON into these classes, and must be able to send them to another worker.
  topology.kryo.register:
    - org.apache.storm.shade.net.minidev.json.JSONArray
    - org.apache.storm.shade.net.minidev.json.JSONObject
    - java.math.BigDecimal
  sentiwasm.report: ${report}

spouts:
  - id: dataset
    className: org.apache.storm.flux.wrappers.spouts.FluxShellSpout
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm
        - spout
        - "${input}"
        - "--column=${column}"
        - "--batch=${batch}"
        - "--repeat=${repeat}"
      - [id, text]

bolts:
  - id: tokenizer
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm-bolt
        - "--model=${model}"
        - --stage=tokenizer
      - [id, data]
    configMethods: [{ name: setNamedStream, args: [errors, [id, reason]] }]
    parallelism: ${parallelism}
  - id: preprocessor
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm-bolt
        - "--model=${model}"
        - --stage=preprocessor
      - [id, data]
    configMethods: [{ name: setNamedStream, args: [errors, [id, reason]] }]
    parallelism: ${parallelism}
  - id: tagger
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm-bolt
        - "--model=${model}"
        - --stage=tagger
      - [id, data]
    configMethods: [{ name: setNamedStream, args: [errors, [id, reason]] }]
    parallelism: ${parallelism}
  - id: features
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm-bolt
        - "--model=${model}"
        - --stage=features
      - [id, data]
    configMethods: [{ name: setNamedStream, args: [errors, [id, reason]] }]
    parallelism: ${parallelism}
  - id: svm
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm-bolt
        - "--model=${model}"
        - --stage=svm
      - [id, label, score, p_positive, p_neutral, p_negative, english]
    configMethods: [{ name: setNamedStream, args: [errors, [id, reason]] }]
    parallelism: ${parallelism}
  - id: results
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm
        - sink
        - "${results}"
      - [id] # Flux wants a field, though a sink emits nothing.
  - id: refusals
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm
        - sink
        - "${errors}"
      - [id] # Flux wants a field, though a sink emits nothing.

streams:
  - { from: dataset, to: tokenizer, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: tokenizer, to: preprocessor, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: preprocessor, to: tagger, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: tagger, to: features, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: features, to: svm, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: svm, to: results, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: tokenizer, to: refusals, grouping: { type: LOCAL_OR_SHUFFLE, streamId: errors } }
  - { from: preprocessor, to: refusals, grouping: { type: LOCAL_OR_SHUFFLE, streamId: errors } }
  - { from: tagger, to: refusals, grouping: { type: LOCAL_OR_SHUFFLE, streamId: errors } }
  - { from: features, to: refusals, grouping: { type: LOCAL_OR_SHUFFLE, streamId: errors } }
  - { from: svm, to: refusals, grouping: { type: LOCAL_OR_SHUFFLE, streamId: errors } }
