# One bolt takes a text to its result, since a pipe between bolts costs more than the whole pipeline.
# example.properties has the values to fill in. Flux fills in only one on each line.
name: sentiwasm-fused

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
  - id: classify
    className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
    constructorArgs:
      - - "${node}"
        - "${sentiwasm}"
        - storm-bolt
        - "--model=${model}"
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
  - { from: dataset, to: classify, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: classify, to: results, grouping: { type: LOCAL_OR_SHUFFLE } }
  - { from: classify, to: refusals, grouping: { type: LOCAL_OR_SHUFFLE, streamId: errors } }
