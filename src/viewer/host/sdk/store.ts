import { setUtilsConfig } from '@openshift-console/dynamic-plugin-sdk/lib/app/configSetup';
import { coreReducer } from '@openshift-console/dynamic-plugin-sdk/lib/app/core/reducers/core';
import storeHandler from '@openshift-console/dynamic-plugin-sdk/lib/app/storeHandler';
import { applyMiddleware, combineReducers, createStore, type Reducer, type Store } from 'redux';
import thunk from 'redux-thunk';
import { appFetch } from './app-fetch';
import { k8sReducer } from './reducer';

/** Gives the SDK the store and the fetch that a console would. */
export function createSdkStore(): Store {
  const reducers = { k8s: k8sReducer, sdkCore: coreReducer } as unknown as Record<string, Reducer>;
  const store = createStore(combineReducers(reducers), applyMiddleware(thunk));
  storeHandler.setStore(store);
  setUtilsConfig({ appFetch });
  return store;
}
