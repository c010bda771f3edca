# Each tests/test_NAME.c is a cmocka program. They run from the top folder and find the program
# in $FIELDWORK and other people's data, if it is there, in $FIELDWORK_DATA.
TESTS := $(call stems,tests/test_)
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
export FIELDWORK := $(abspath $(BUILD)/fieldwork)
export FIELDWORK_DATA ?= $(abspath ../shared/data)

.PHONY: test
test: $(TESTS:%=test-%)

test-%: $(BUILD)/tests/test_% $(BUILD)/fieldwork
	@$<

$(BUILD)/obj/tests/%.o: INCLUDES += -Itests $(shell pkg-config --cflags cmocka)

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(SUPPORT_OBJECTS) $(BUILD)/libfieldwork.a
	@mkdir -p $(@D)
	@$(LINK) $(shell pkg-config --libs cmocka)

-include $(wildcard $(BUILD)/obj/tests/*.d $(BUILD)/obj/tests/*/*.d)
