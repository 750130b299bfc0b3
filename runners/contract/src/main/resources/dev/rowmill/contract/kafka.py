"""Reads a topic to its end with librdkafka, or creates one. Takes the server, the topic, and to create it its settings."""
import sys

from confluent_kafka import OFFSET_BEGINNING, Consumer, TopicPartition
from confluent_kafka.admin import AdminClient, NewTopic

server, topic, *settings = sys.argv[1:]
if settings:
    admin = AdminClient({"bootstrap.servers": server})
    config = dict(setting.split("=") for setting in settings)
    admin.create_topics([NewTopic(topic, 3, config=config)])[topic].result()
    sys.exit()

consumer = Consumer({"bootstrap.servers": server, "group.id": "test", "enable.partition.eof": True, "enable.auto.commit": False})
partitions = set(consumer.list_topics(topic, timeout=300).topics[topic].partitions)
consumer.assign([TopicPartition(topic, partition, OFFSET_BEGINNING) for partition in partitions])
while partitions:
    record = consumer.poll(300)
    if record.error():
        partitions.discard(record.partition())
    else:
        key = "-" if record.key() is None else record.key().hex()
        print(record.partition(), record.timestamp()[1], key, record.value().hex(), sep=",")
