"""Python runs this at the start of a bot that the tests of faults launch, and of each of its workers."""

from tests import thrift

for saving in thrift.tiny_network, thrift.few_checkups, thrift.no_trials, thrift.shared_exams:
    saving(setattr)
