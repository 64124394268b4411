apiVersion: v2
name: pool-progress
description: OpenShift console plugin that shows true update progress, image builds and stall causes for MachineConfigPools.
type: application
version: 0.3.1
appVersion: 0.3.1
