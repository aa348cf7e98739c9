"""The class's part in a shared app: on a lesson's step, and in the lecturer's Hall dialog."""
