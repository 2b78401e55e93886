# Replace this file to tell every user's preview about the cluster: the controller's ConfigMap, PriorityClasses,
# artifact repositories. Anyone who can load the editor can read it.
