PYTHON ?= python3
TASKS := book preview lab pdf test quick lint benchmark clean

.PHONY: $(TASKS)
$(TASKS):
	@$(PYTHON) tasks.py $@ $(ONLY)
