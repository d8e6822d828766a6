// Writes the lines of standard input with Kafka's own producer, once in each codec, keyed `codec:index`.
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

void main(String[] args) throws Exception {
  String[] lines = new String(System.in.readAllBytes(), "UTF-8").split("\n");
  for (String codec : new String[] {"gzip", "snappy", "lz4", "zstd"}) {
    // A batch this large has several blocks in each codec.
    Map<String, Object> settings =
        Map.of("bootstrap.servers", args[0], "compression.type", codec, "batch.size", 500_000, "linger.ms", 5000);
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      for (int index = 0; index < lines.length; index++) {
        producer.send(new ProducerRecord<>(args[1], 0, codec + ":" + index, lines[index]));
      }
    }
  }
}
